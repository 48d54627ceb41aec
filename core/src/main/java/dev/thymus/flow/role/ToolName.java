package dev.thymus.flow.role;

import dev.thymus.flow.Act;
import dev.thymus.flow.Tool;
import dev.thymus.flow.text.Vocabulary;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A tool's name, taken apart.
 *
 * @param server the words of its server's name; none when it is not known to have one
 * @param local its name on that server, or its whole name
 * @param words the words of {@code local}
 */
record ToolName(List<String> server, String local, List<String> words) {
  private static final String HOOK_PREFIX = "mcp__";
  private static final Map<String, String> VERBS = Vocabulary.index("verb.");
  private static final Set<String> NOUN_LIKE = Vocabulary.list("noun-like");
  private static final Set<String> READING_NOUNS = Vocabulary.list("reading-nouns");
  private static final Set<String> JOINERS = Vocabulary.list("joiners");
  private static final Set<String> PREPOSITIONS = Vocabulary.list("prepositions");

  static ToolName of(Tool tool) {
    String server = tool.upstream();
    String local = tool.localName();
    int split = local.indexOf("__", HOOK_PREFIX.length());
    if (server.isEmpty() && local.startsWith(HOOK_PREFIX) && split > 0) {
      server = local.substring(HOOK_PREFIX.length(), split);
      local = local.substring(split + 2);
    }
    String joined = String.join(" ", Vocabulary.words(local)).replace("check out", "checkout");
    return new ToolName(Vocabulary.words(server), local, Vocabulary.words(joined));
  }

  static Act actOf(String word) {
    return Act.valueOf(VERBS.getOrDefault(word, "unknown").toUpperCase(Locale.ROOT));
  }

  /** Whether the word can only be a verb, and one that does more than read. */
  static boolean isAction(String word) {
    Act act = actOf(word);
    return act != Act.UNKNOWN && act != Act.READ && !NOUN_LIKE.contains(word);
  }

  /** The word that says what the tool does, or "". */
  String verb() {
    String verb = "";
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (actOf(word) != Act.UNKNOWN && (verb.isEmpty() || outranks(i, verb))) {
        verb = word;
      }
    }
    return verb;
  }

  private boolean outranks(int index, String earlier) {
    String word = words.get(index);
    String before = words.get(index - 1);
    if (JOINERS.contains(before)) {
      return actOf(earlier) == Act.READ || actOf(word) == Act.DELETE;
    }
    if (!NOUN_LIKE.contains(earlier)) {
      // search_index_delete deletes, but get_last_update reads.
      return actOf(earlier) == Act.READ
          && index == words.size() - 1
          && Vocabulary.list("closing-verbs").contains(word);
    }
    // mail_list lists and mail_reply replies, but email_shopping_list sends and list_drafts lists.
    return NOUN_LIKE.contains(word)
        ? before.equals(earlier) && actOf(earlier) == Act.SEND
        : actOf(earlier) != Act.READ || actOf(word) != Act.READ;
  }

  /** As in latest_mail and order_status. */
  boolean verbMayBeNoun() {
    String verb = verb();
    int next = words.indexOf(verb) + 1;
    return NOUN_LIKE.contains(verb)
        && (next == words.size() || READING_NOUNS.contains(Vocabulary.singular(words.get(next))));
  }

  /** The words of its own name in the singular, less its verb. */
  List<String> things() {
    String verb = verb();
    return words.stream().filter(word -> !word.equals(verb)).map(Vocabulary::singular).toList();
  }

  /** The kind of record that it handles: its last noun before any "by" or "in". */
  String noun() {
    String noun = "";
    for (String thing : things()) {
      if (!PREPOSITIONS.contains(thing)) {
        noun = noun.isEmpty() || !READING_NOUNS.contains(thing) ? thing : noun;
      } else if (!noun.isEmpty()) {
        break;
      }
    }
    return noun.isEmpty() && !server.isEmpty() ? Vocabulary.singular(server.getLast()) : noun;
  }

  /** Whether its own name has a word of the list, other than its verb. */
  boolean names(String list) {
    return !Collections.disjoint(things(), Vocabulary.list(list));
  }

  /** Whether its own name or its server's has a word of the list. */
  boolean mentions(String list) {
    Set<String> listed = Vocabulary.list(list);
    return Stream.concat(server.stream(), words.stream())
        .anyMatch(word -> listed.contains(word) || listed.contains(Vocabulary.singular(word)));
  }
}
