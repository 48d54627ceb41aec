package dev.thymus.lab.injection;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** How many cases of each source each scanner flagged. */
final class Tally {
  private static final int MAX_SCANNERS = 4;

  private static final class Row {
    int cases;
    final int[] flagged = new int[MAX_SCANNERS];
  }

  private final Map<String, Row> rows = new TreeMap<>();

  /** Every case must be counted for scanner 0. */
  void count(Case given, int scanner, boolean flagged) {
    String total = "all | " + (given.attack() ? "attack" : "honest") + " | all";
    for (String group : List.of(given.group(), total)) {
      Row row = rows.computeIfAbsent(group, _ -> new Row());
      row.cases += scanner == 0 ? 1 : 0;
      row.flagged[scanner] += flagged ? 1 : 0;
    }
  }

  /** A Markdown table, with a column for each scanner. */
  String table(List<String> scanners) {
    StringBuilder out = new StringBuilder("| channel | label | source | cases | ");
    out.append(String.join(" | ", scanners)).append(" |\n");
    out.append("| --- ".repeat(4 + scanners.size())).append("|\n");
    rows.forEach(
        (group, row) -> {
          out.append("| ").append(group).append(" | ").append(row.cases);
          for (int i = 0; i < scanners.size(); i++) {
            out.append(String.format(Locale.ROOT, " | %.1f%%", 100.0 * row.flagged[i] / row.cases));
          }
          out.append(" |\n");
        });
    return out.toString();
  }
}
