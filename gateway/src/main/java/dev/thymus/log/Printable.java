package dev.thymus.log;

/**
 * Makes other people's text safe to show: what would steer a terminal or hide from the eye is
 * spelled out.
 */
public final class Printable {
  private Printable() {}

  public static String line(String text) {
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point ->
                out.append(
                    !isHazard(point)
                        ? Character.toString(point)
                        : point == '\n' ? "\\n" : "\\u{%x}".formatted(point)));
    return out.toString();
  }

  public static boolean isHazard(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE ->
          true;
      default -> false;
    };
  }

  /** As {@link #line}, cut to a length, and saying how much was cut. */
  public static String line(String text, int longest) {
    return text.length() <= longest
        ? line(text)
        : line(text.substring(0, longest))
            + "... ("
            + (text.length() - longest)
            + " more characters)";
  }
}
