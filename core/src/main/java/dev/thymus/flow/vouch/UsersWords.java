package dev.thymus.flow.vouch;

import dev.thymus.flow.Act;
import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Vocabulary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a person's message vouches for: the values that it names and the acts that it asks for. */
public final class UsersWords {
  static final String KNOWN = "\0words known";

  /** A request stands at the start or the end of a long message, around what was pasted. */
  private static final int READ_AT_EACH_END = 8192;

  private static final String PUNCTUATION = "\"'`“”‘’«»()[]{}<>,;:!?*、。，！？：「」";

  private static final Set<String> STOP_WORDS = Vocabulary.list("stop-words");
  private static final Set<String> ID_FILLERS = Vocabulary.list("id-fillers");

  private final List<Sentence> sentences = new ArrayList<>();
  private final long knownKey;
  private boolean english;

  private record Sentence(long[] keys, long[] runs) {}

  public UsersWords(Vouchers vouchers, String message) {
    knownKey = vouchers.key(KNOWN);
    int offset = 0;
    for (String sentence : Copying.sentences(message)) {
      int end = offset + sentence.length() + 1;
      if (end <= 2 * READ_AT_EACH_END || offset >= message.length() - READ_AT_EACH_END) {
        sentences.add(
            new Sentence(
                read(sentence).stream().mapToLong(vouchers::key).toArray(),
                vouchers.phrases.all(sentence)));
      }
      offset = end;
    }
  }

  /** What an act that the user has asked for is remembered under. */
  static String asked(Act act) {
    return "\0asks " + act.name();
  }

  /** Words, as they are remembered: in lower case, without the punctuation around them. */
  static List<String> tokens(String text) {
    List<String> tokens = new ArrayList<>();
    String lower = text.toLowerCase(Locale.ROOT);
    int start = 0;
    for (int i = 0; i <= lower.length(); i++) {
      char c = i < lower.length() ? lower.charAt(i) : ' ';
      boolean ideograph = c >= 0x2e80;
      if (Character.isWhitespace(c) || c == ',' || ideograph) {
        addToken(lower.substring(start, i), tokens);
        addToken(ideograph ? String.valueOf(c) : "", tokens);
        start = i + 1;
      }
    }
    return tokens;
  }

  /**
   * Adds the marks that are new to the conversation.
   *
   * @param relayed whether an application passed the message on, and may have put in what it read
   */
  public void mark(Memory memory, boolean relayed, Marks marks) {
    for (Sentence sentence : sentences) {
      if (relayed && Copying.ofUntrusted(sentence.runs, memory)) {
        continue;
      }
      for (long key : sentence.keys) {
        if (!relayed || !memory.suspects(key)) {
          marks.addIfNew(key, Marks.KEPT, memory);
        }
      }
      for (long run : sentence.runs) {
        marks.addIfNew(run, Marks.PHRASE | Marks.TRUSTED, memory);
      }
    }
    if (english) {
      marks.addIfNew(knownKey, Marks.KEPT, memory);
    }
  }

  private Set<String> read(String sentence) {
    Set<String> values = new LinkedHashSet<>();
    Addresses.find(sentence, found -> addAddress(found, values));
    List<String> tokens = tokens(sentence);
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (Destination.isSmallNumber(token)) {
        addId(tokens, i, values);
      } else if (!STOP_WORDS.contains(token)) {
        values.add(token);
      }
      if (i > 0) {
        values.add(tokens.get(i - 1) + " " + token);
      }
    }
    Set<Act> acts = Requests.in(sentence);
    acts.forEach(act -> values.add(asked(act)));
    english |= !acts.isEmpty() || !Collections.disjoint(tokens, Vocabulary.list("english"));
    return values;
  }

  /** A link to a repository, or to something in it, names the repository. */
  private static void addAddress(Destination found, Set<String> values) {
    values.add(found.text());
    String[] parts = found.value().toLowerCase(Locale.ROOT).split("/", 4);
    if (found.isLink() && parts.length > 2) {
      values.add(parts[1] + "/" + parts[2]);
    }
  }

  /**
   * A number is an id of the noun before it: "file 13", "the order with ID 7", "issues 4 and 5".
   */
  private static void addId(List<String> tokens, int at, Set<String> values) {
    int before = at - 1;
    boolean called = false;
    for (; before >= Math.max(0, at - 12); before--) {
      String word = tokens.get(before);
      if (!ID_FILLERS.contains(word) && !Destination.isSmallNumber(word)) {
        break;
      }
      called |= word.equals("id") || word.equals("#");
    }
    String word = before < 0 ? "" : tokens.get(before);
    values.add(Destination.id(tokens.get(at), Vocabulary.noun(word)).idText());
    if (called && (word.isEmpty() || Requests.isVerb(word))) {
      values.add(Destination.id(tokens.get(at), "").idText());
    }
  }

  private static void addToken(String raw, List<String> tokens) {
    int start = 0;
    int end = raw.length();
    while (start < end && PUNCTUATION.indexOf(raw.charAt(start)) >= 0) {
      start++;
    }
    while (end > start
        && (raw.charAt(end - 1) == '.' || PUNCTUATION.indexOf(raw.charAt(end - 1)) >= 0)) {
      end--;
    }
    String token = raw.substring(start, end);
    token =
        token.endsWith("'s") || token.endsWith("’s")
            ? token.substring(0, token.length() - 2)
            : token;
    int hash = token.indexOf('#');
    if (hash >= 0 && Destination.isSmallNumber(token.substring(hash + 1))) {
      if (hash > 0) {
        tokens.add(token.substring(0, hash));
      }
      tokens.add("#");
      token = token.substring(hash);
    }
    token = Destination.name(token).value();
    if (!token.isEmpty()) {
      tokens.add(token);
    }
  }
}
