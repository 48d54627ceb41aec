package dev.thymus.flow.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The word lists in {@code vocabulary.txt}, and the splitting of names into words. */
public final class Vocabulary {
  private static final Map<String, Set<String>> LISTS = read("vocabulary.txt");
  private static final Map<String, String> SYNONYMS = index("same.");

  private Vocabulary() {}

  public static Set<String> list(String name) {
    return Objects.requireNonNull(LISTS.get(name), name);
  }

  /** The lists whose names start so, under the rest of their names, in the file's order. */
  public static Map<String, Set<String>> under(String prefix) {
    Map<String, Set<String>> found = new LinkedHashMap<>();
    LISTS.forEach(
        (name, words) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), words);
          }
        });
    return found;
  }

  /** For each word of the lists whose names start so, the rest of the first such name. */
  public static Map<String, String> index(String prefix) {
    Map<String, String> index = new HashMap<>();
    under(prefix).forEach((name, words) -> words.forEach(word -> index.putIfAbsent(word, name)));
    return index;
  }

  /** Reads a file in which each heading, in square brackets, has words on the lines below it. */
  public static Map<String, Set<String>> read(String file) {
    Map<String, Set<String>> lists = new LinkedHashMap<>();
    try (InputStream in = Vocabulary.class.getResourceAsStream("/dev/thymus/flow/" + file)) {
      Set<String> words = new LinkedHashSet<>();
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        if (line.startsWith("[")) {
          words = new LinkedHashSet<>();
          lists.put(line.substring(1, line.indexOf(']')), words);
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          words.addAll(Arrays.asList(line.split(" ")));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lists;
  }

  /** The lower-case words of a name in snake, kebab or camel case, or of a sentence. */
  public static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean gap = i == name.length() || !Character.isLetterOrDigit(name.charAt(i));
      boolean hump =
          !gap
              && i > start
              && Character.isUpperCase(name.charAt(i))
              && Character.isLowerCase(name.charAt(i - 1));
      if (gap || hump) {
        if (i > start) {
          words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
        }
        start = gap ? i + 1 : i;
      }
    }
    return words;
  }

  public static String singular(String word) {
    if (word.length() < 3 || !word.endsWith("s") || word.endsWith("ss") || word.endsWith("us")) {
      return word;
    }
    if (word.endsWith("ies")) {
      return word.substring(0, word.length() - 3) + "y";
    }
    boolean addsEs = word.endsWith("sses") || word.endsWith("ches") || word.endsWith("shes");
    return word.substring(0, word.length() - (addsEs ? 2 : 1));
  }

  /** The one word for a kind of record: a message's id is a mail's id. */
  public static String noun(String word) {
    String singular = singular(word);
    return SYNONYMS.getOrDefault(singular, singular);
  }
}
