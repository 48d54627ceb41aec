package dev.thymus.cli;

import dev.thymus.json.Json;
import dev.thymus.log.Printable;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Prints a list as aligned columns, or as JSON Lines. */
final class Table {
  private Table() {}

  static void print(
      PrintStream out,
      List<? extends Json> items,
      boolean json,
      String whenEmpty,
      List<String> headings,
      Function<Json, List<String>> cells) {
    if (json) {
      items.forEach(item -> printJson(out, item));
      return;
    } else if (items.isEmpty()) {
      out.println(whenEmpty);
      return;
    }
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    items.forEach(item -> rows.add(cells.apply(item).stream().map(Printable::line).toList()));
    int[] widths = new int[headings.size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append(row.get(column)).repeat(' ', widths[column] - row.get(column).length() + 2);
      }
      out.println(line.toString().stripTrailing());
    }
  }

  /**
   * One line of JSON, with the characters that JSON allows but a terminal or a line splitter would
   * act on escaped.
   */
  static void printJson(PrintStream out, Json item) {
    String text = item.toString();
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x7f && Printable.isHazard(c) && !Character.isSurrogate(c)) {
        safe.append("\\u%04x".formatted((int) c));
      } else {
        safe.append(c);
      }
    }
    out.println(safe);
  }
}
