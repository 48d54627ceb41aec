package dev.thymus.flow.text;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the name of a parameter, or of a record's field, says of its value.
 *
 * @param word the name's last word, in the singular
 * @param noun the kind of record that it refers to, or "": "file" for {@code file_id}
 */
public record Field(Holds holds, String word, String noun) {
  private static final int MOST_CACHED = 4096;
  private static final int LONGEST_NAME = 64;
  private static final Field NAMELESS = new Field(Holds.ANYTHING, "", "");
  private static final Map<String, String> KINDS = Vocabulary.index("field.");
  private static final Set<String> AUTHORS = Vocabulary.list("field.author");
  private static final Map<String, Field> CACHE = new ConcurrentHashMap<>();

  /** The kinds of value. Each but the last has its list in the vocabulary. */
  public enum Holds {
    ID,
    /** Who wrote a record. In a call it is a party like any other. */
    AUTHOR,
    /** A person, an account, a channel or a place. */
    PARTY,
    NAME,
    LINK,
    PATH,
    SECRET,
    PROSE,
    /** A date, an amount or a choice, which leads nowhere. */
    SETTING,
    ANYTHING
  }

  public static Field named(String name) {
    if (name.length() > LONGEST_NAME) {
      return NAMELESS;
    }
    Field field = CACHE.get(name);
    if (field == null) {
      if (CACHE.size() >= MOST_CACHED) {
        CACHE.clear();
      }
      field = read(Vocabulary.words(name).stream().map(Vocabulary::singular).toList());
      CACHE.put(name, field);
    }
    return field;
  }

  private static Field read(List<String> words) {
    if (words.isEmpty()) {
      return NAMELESS;
    }
    String last = words.getLast();
    String before = words.size() > 1 ? words.get(words.size() - 2) : "";
    Holds holds = holds(before + last);
    if (holds == Holds.ANYTHING) {
      holds = holds(last);
    }
    String noun = Vocabulary.noun(holds == Holds.ID ? before : last);
    if (holds != Holds.PROSE && holds != Holds.SETTING && AUTHORS.contains(words.getFirst())) {
      holds = Holds.AUTHOR;
    }
    return new Field(holds, last, noun);
  }

  private static Holds holds(String word) {
    return Holds.valueOf(KINDS.getOrDefault(word, "anything").toUpperCase(Locale.ROOT));
  }
}
