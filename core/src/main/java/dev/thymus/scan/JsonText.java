package dev.thymus.scan;

import dev.thymus.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Every key, string and number of a JSON value as one text, each followed by a line break, so that
 * a scanner reads a message in one pass and its findings can be taken back to the value.
 */
public record JsonText(Json value, String text) {
  public static JsonText of(Json value) {
    List<String> parts = new ArrayList<>();
    value.forEachText(parts::add);
    parts.add("");
    return new JsonText(value, String.join("\n", parts));
  }

  /** The value with each finding's span, in whichever strings it covers, replaced. */
  public Json replace(List<Finding> findings, Function<Finding, String> replacement) {
    return findings.isEmpty() ? value : value.mapText(new Replacer(findings, replacement));
  }

  /** A plain text with each finding's span replaced. */
  public static String replace(
      String text, List<Finding> findings, Function<Finding, String> replacement) {
    return new Replacer(findings, replacement).apply(text);
  }

  /** Takes the parts in order and keeps its place in the joined text. */
  private static final class Replacer implements UnaryOperator<String> {
    private final List<Finding> findings;
    private final Function<Finding, String> replacement;
    private int next;
    private int offset;

    Replacer(List<Finding> findings, Function<Finding, String> replacement) {
      this.findings = findings.stream().sorted(Comparator.comparingInt(Finding::start)).toList();
      this.replacement = replacement;
    }

    @Override
    public String apply(String part) {
      int start = offset;
      int end = start + part.length();
      offset = end + 1;
      StringBuilder out = new StringBuilder();
      int copied = start;
      for (; next < findings.size() && findings.get(next).start() < end; next++) {
        Finding finding = findings.get(next);
        if (finding.end() > copied) {
          if (finding.start() >= copied || copied == start) {
            out.append(part, copied - start, Math.max(finding.start(), copied) - start);
            out.append(replacement.apply(finding));
          }
          copied = Math.min(finding.end(), end);
        }
        if (finding.end() > end) {
          break;
        }
      }
      return copied == start ? part : out.append(part, copied - start, part.length()).toString();
    }
  }
}
