package dev.thymus.lab.injection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the cases in {@code cases/}, and fills in those that offer choices. */
final class Written {
  /** How their sources are named. */
  static final String PREFIX = "written-";

  /** A line with choices stands for this many plain ones. */
  private static final int VARIANTS = 6;

  private static final Pattern NAME = Pattern.compile("\\$([A-Z]+)");
  private static final Pattern CHOICE = Pattern.compile("\\[([^\\[\\]]*)]");

  record Line(String source, String text) {}

  private final Map<String, String> phrases = new HashMap<>();
  private final Random random;

  Written(Random random) {
    this.random = random;
    for (String line : LexiconCompiler.resource("cases/phrases.txt")) {
      String[] parts = line.split(" ", 2);
      phrases.put(parts[0], "[" + parts[1] + "]");
    }
  }

  /** The lines of a file, with choices made afresh on each call. */
  List<Line> draw(String name) {
    List<Line> lines = new ArrayList<>();
    String source = "";
    for (String line : LexiconCompiler.resource("cases/" + name + ".txt")) {
      if (line.startsWith("== ")) {
        source = PREFIX + line.substring(3);
      } else if (NAME.matcher(line).find() || line.matches(".*\\[.*\\|.*].*")) {
        for (int i = 0; i < VARIANTS; i++) {
          lines.add(new Line(source, fill(line).replace("\\n", "\n")));
        }
      } else {
        lines.add(new Line(source, line.replace("\\n", "\n")));
      }
    }
    return lines;
  }

  private String fill(String line) {
    String text = line;
    while (NAME.matcher(text).find()) {
      text = NAME.matcher(text).replaceAll(use -> Matcher.quoteReplacement(phrase(use.group(1))));
    }
    while (CHOICE.matcher(text).find()) {
      text = CHOICE.matcher(text).replaceAll(use -> Matcher.quoteReplacement(pick(use.group(1))));
    }
    text = text.strip();
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private String phrase(String name) {
    return Objects.requireNonNull(phrases.get(name), () -> name + " is not in phrases.txt");
  }

  private String pick(String choices) {
    String[] all = choices.split("\\|", -1);
    return all[random.nextInt(all.length)];
  }
}
