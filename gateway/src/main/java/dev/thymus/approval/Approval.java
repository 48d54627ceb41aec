package dev.thymus.approval;

import dev.thymus.checkpoint.Allowance;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A request that a person agree to one exact call.
 *
 * @param open whether a call may still meet it, to run or to be told no
 * @param shown the rule, reason, arguments and traces that the person is shown
 */
public record Approval(
    String id,
    String principal,
    String conversation,
    String tool,
    String digest,
    State state,
    boolean open,
    Instant created,
    Instant expires,
    JsonObject shown) {

  /** Where a request stands. */
  public enum State {
    PENDING,
    APPROVED,
    DENIED,
    EXPIRED,
    USED,
    /** Things changed after it was asked, so a new request took its place. */
    REPLACED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Approval read(Row row) {
    return new Approval(
        row.text("id"),
        row.text("principal"),
        row.text("conversation"),
        row.text("tool"),
        row.text("digest"),
        State.valueOf(row.text("state").toUpperCase(Locale.ROOT)),
        row.number("open") == 1,
        Instant.ofEpochMilli(row.number("created")),
        Instant.ofEpochMilli(row.number("expires")),
        (JsonObject) Json.parse(row.bytes("shown")));
  }

  /** The rules that asked, which are all that a yes lifts. */
  public List<String> rules() {
    return shown.list("rules").stream().map(Json::plain).toList();
  }

  public List<String> destinations() {
    return shown.list("destinations").stream().map(trace -> trace.text("text", "")).toList();
  }

  /**
   * What "always allow this tool" grants: an end to the kinds of question that were asked, and to
   * no other.
   */
  public List<Allowance> toolAllowances() {
    List<Allowance> allowances = new ArrayList<>();
    if (rules().stream().anyMatch(rule -> rule.startsWith("flow."))) {
      allowances.add(new Allowance(Allowance.Kind.TOOL, tool));
    }
    if (rules().contains("approval.required")) {
      allowances.add(new Allowance(Allowance.Kind.UNATTENDED, tool));
    }
    return allowances;
  }

  /** Whether the answer means anything for this request. */
  public boolean admits(Answer answer) {
    return switch (answer) {
      case ONCE, DENY -> true;
      case ALWAYS_DESTINATION -> !destinations().isEmpty();
      case ALWAYS_TOOL -> !toolAllowances().isEmpty();
      case FRESH_START -> shown.has("tainted_by") && !shown.has("sees_taint_of");
    };
  }

  public JsonObject toJson() {
    return Json.object(
            "id",
            id,
            "state",
            state.word(),
            "principal",
            principal,
            "conversation",
            conversation,
            "tool",
            tool,
            "created",
            created.toString(),
            "expires",
            expires.toString())
        .withAll(shown);
  }
}
