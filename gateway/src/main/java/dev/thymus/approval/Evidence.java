package dev.thymus.approval;

import dev.thymus.audit.AuditQuery;
import dev.thymus.audit.AuditRecord;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Printable;
import dev.thymus.store.Sql;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a person is shown of a request: the call, where it would send, and where each of those came
 * from.
 */
public final class Evidence {
  private static final int CONTEXT = 160;

  private Evidence() {}

  /** The {@link Approval#shown} of a new request. The arguments have had their secrets removed. */
  public static JsonObject gather(
      Sql sql, Verdict verdict, Question question, Json arguments, long taintRecord) {
    return Json.object(
        "rule", verdict.rule(),
        "reason", verdict.reason(),
        "rules", verdict.askingRules(),
        "arguments", arguments,
        "destinations", question.destinations().stream().map(trace -> locate(sql, trace)).toList(),
        "private_content",
            question.privateContent().stream().map(trace -> locate(sql, trace)).toList(),
        "tainted_by",
            taintRecord == 0
                ? null
                : locate(sql, new Question.Trace("", taintRecord)).without("text"));
  }

  /**
   * The request as plain lines, for a terminal or a client's form. Thymus's own words start each
   * line; others' text is quoted and holds no line break, so it cannot pass for them.
   */
  public static List<String> lines(Approval approval, int longestArguments) {
    JsonObject shown = approval.shown();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Call: "
            + approval.tool()
            + ", by "
            + approval.principal()
            + " in conversation "
            + approval.conversation());
    lines.add("Rule: " + String.join(", ", approval.rules()));
    shown.list("destinations").forEach(trace -> lines.add("Destination: " + describe(trace)));
    shown
        .list("private_content")
        .forEach(trace -> lines.add("Private content that would leave: " + describe(trace)));
    if (shown.get("tainted_by") instanceof JsonObject taint) {
      lines.add(
          "Tainted by: " + taint.text("tool", "") + " (record " + taint.whole("record", 0) + ")");
    }
    if (shown.has("sees_taint_of")) {
      lines.add("Sees the taint of: " + shown.get("sees_taint_of"));
    }
    lines.add("Why: " + Json.of(shown.text("reason", "")));
    lines.replaceAll(Printable::line);
    lines.add(
        "Arguments: " + Printable.line(String.valueOf(shown.get("arguments")), longestArguments));
    return lines;
  }

  private static String describe(Json trace) {
    String origin =
        trace.text("tool") == null
            ? ", which no result spelled out"
            : ", from %s (record %d)".formatted(trace.text("tool"), trace.whole("record", 0));
    return trace.get("text")
        + origin
        + (trace.get("excerpt") == null ? "" : ", which said " + trace.get("excerpt"));
  }

  private static JsonObject locate(Sql sql, Question.Trace trace) {
    Optional<AuditRecord> source = AuditQuery.at(sql, trace.record());
    JsonObject located = Json.object("text", trace.text());
    if (source.isEmpty()) {
      return located;
    }
    Json result = source.get().toJson().get("result");
    String excerpt =
        result == null || trace.text().isEmpty() ? null : excerpt(result, trace.text());
    return located
        .with("record", trace.record())
        .with("tool", source.get().entry().tool())
        .with("excerpt", excerpt);
  }

  private static @Nullable String excerpt(Json result, String value) {
    List<String> texts = new ArrayList<>();
    result.forEachText(texts::add);
    for (String text : texts) {
      for (int at = 0; at + value.length() <= text.length(); at++) {
        if (text.regionMatches(true, at, value, 0, value.length())) {
          return text.substring(
                  Math.max(0, at - CONTEXT), Math.min(text.length(), at + value.length() + CONTEXT))
              .strip();
        }
      }
    }
    return null;
  }
}
