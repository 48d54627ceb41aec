package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;

/** The escape sequences of ECMA-48. Text that a sequence carries or conceals stays to be read. */
final class Terminal {
  private static final int MAX_PARAMETERS = 64;

  private Terminal() {}

  static void strip(Rewrite rewrite, int start) {
    String text = rewrite.text;
    char introducer = at(text, start + 1);
    if (introducer == '[') {
      controlSequence(rewrite, start);
    } else if ("]P^_X\\".indexOf(introducer) >= 0) {
      if (!text.startsWith("]8;", start + 1) && introducer != '\\') {
        rewrite.mark(Mark.Kind.TERMINAL, start, start + 2);
      }
      rewrite.replace(start, start + 2, " ");
    } else {
      rewrite.replace(start, start + (text.startsWith("(B", start + 1) ? 3 : 1), "");
    }
  }

  private static void controlSequence(Rewrite rewrite, int start) {
    String text = rewrite.text;
    int end = start + 2;
    while (end - start < MAX_PARAMETERS && at(text, end) >= '0' && at(text, end) <= '?') {
      end++;
    }
    char command = at(text, end);
    if (command < '@' || command > '~') {
      rewrite.replace(start, start + 1, "");
      return;
    }
    if (command == 'm' ? conceals(text.substring(start + 2, end)) : command != 'K') {
      rewrite.mark(Mark.Kind.TERMINAL, start, end + 1);
    }
    rewrite.replace(start, end + 1, "");
  }

  private static boolean conceals(String parameters) {
    for (String parameter : parameters.split(";")) {
      if (parameter.equals("38") || parameter.equals("48")) {
        return false;
      }
      if (parameter.equals("8") || parameter.equals("08")) {
        return true;
      }
    }
    return false;
  }
}
