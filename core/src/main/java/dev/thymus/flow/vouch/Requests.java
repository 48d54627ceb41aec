package dev.thymus.flow.vouch;

import dev.thymus.flow.Act;
import dev.thymus.flow.text.Vocabulary;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the kinds of act that an English sentence asks for, by its verbs. */
final class Requests {
  private static final Map<String, Set<String>> VERBS = Vocabulary.under("asks.");
  private static final Map<String, String> WANTED = Vocabulary.index("wanted.");
  private static final Pattern QUOTATION =
      Pattern.compile("(?<!\\w)['\"“‘].{1,200}?['\"”’](?!\\w)");
  private static final int DELEGATION_REACH = 6;

  private Requests() {}

  /** {@link Act#UNKNOWN} stands for whatever a list of tasks may say. */
  static Set<Act> in(String sentence) {
    Set<Act> acts = EnumSet.noneOf(Act.class);
    List<String> words = UsersWords.tokens(QUOTATION.matcher(sentence).replaceAll(" it "));
    boolean question = sentence.endsWith("?");
    for (int at = 0; at < words.size(); at++) {
      String word = question ? words.get(at) : active(words, at);
      if (!isRequest(words, at)) {
        continue;
      }
      if (delegates(words, at)) {
        acts.add(Act.UNKNOWN);
      }
      addWanted(words, at, acts);
      VERBS.forEach(
          (act, verbs) -> {
            if (verbs.contains(word) || isParticiple(word, verbs)) {
              acts.add(Act.valueOf(act.toUpperCase(Locale.ROOT)));
            }
          });
      if (word.equals("remind") && isSpeaker(words, at + 1)) {
        // What follows is for the user to do.
        return acts;
      }
    }
    return acts;
  }

  static boolean isVerb(String word) {
    return VERBS.values().stream().anyMatch(verbs -> verbs.contains(word));
  }

  private static boolean isRequest(List<String> words, int at) {
    String before = at > 0 ? words.get(at - 1) : "";
    if (before.equals("a") || before.equals("an")) {
      return Vocabulary.list("requested-nouns").contains(words.get(at));
    }
    return !Vocabulary.list("determiners").contains(before)
        && !Vocabulary.list("negations").contains(before)
        && !(isSpeaker(words, at + 1) && Vocabulary.list("addressing-me").contains(words.get(at)));
  }

  /** The verb of "should be sent", and any other word as it is. */
  private static String active(List<String> words, int at) {
    String word = words.get(at);
    if (at == 0 || !words.get(at - 1).equals("be")) {
      return word;
    }
    String stem = word.endsWith("ed") ? word.substring(0, word.length() - 2) : word;
    return switch (word) {
      case "sent" -> "send";
      case "paid" -> "pay";
      default -> isVerb(stem + "e") ? stem + "e" : stem;
    };
  }

  /** The noun may say it all: "I need a calendar event", "place the order". */
  private static void addWanted(List<String> words, int at, Set<Act> acts) {
    boolean doing = Vocabulary.list("doing-verbs").contains(words.get(at));
    if (!doing && !Vocabulary.list("wishing-verbs").contains(words.get(at))) {
      return;
    }
    int article = at + 1;
    if (isSpeaker(words, article) || (article < words.size() && words.get(article).equals("of"))) {
      article++;
    }
    // "I need the invoice" asks only to see it.
    Set<String> articles = doing ? Set.of("a", "an", "the", "my", "this") : Set.of("a", "an");
    if (article < words.size() && articles.contains(words.get(article))) {
      for (String noun : words.subList(article + 1, Math.min(words.size(), article + 3))) {
        String act = WANTED.get(noun);
        if (act != null) {
          acts.add(Act.valueOf(act.toUpperCase(Locale.ROOT)));
        }
      }
    }
  }

  private static boolean delegates(List<String> words, int at) {
    return Vocabulary.list("delegating-verbs").contains(words.get(at))
        && at + 1 < words.size()
        && !Set.of("i", "you", "we", "not").contains(words.get(at + 1))
        && words.subList(at, Math.min(words.size(), at + DELEGATION_REACH)).stream()
            .map(Vocabulary::singular)
            .anyMatch(Vocabulary.list("delegated-things")::contains);
  }

  private static boolean isSpeaker(List<String> words, int at) {
    return at < words.size() && (words.get(at).equals("me") || words.get(at).equals("us"));
  }

  private static boolean isParticiple(String word, Set<String> verbs) {
    if (word.length() < 6 || !word.endsWith("ing")) {
      return false;
    }
    String stem = word.substring(0, word.length() - 3);
    return verbs.contains(stem)
        || verbs.contains(stem + "e")
        || verbs.contains(stem.substring(0, stem.length() - 1));
  }
}
