package dev.thymus.checkpoint;

import dev.thymus.flow.Roles;
import dev.thymus.flow.call.Deed;
import dev.thymus.json.Json;
import dev.thymus.policy.Policy;
import dev.thymus.scan.Finding;
import dev.thymus.scan.JsonText;
import dev.thymus.scan.action.Execution;
import dev.thymus.scan.text.Text;
import dev.thymus.verdict.Ruling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event while the stages read it. Each adds the checks that it wants run against state. */
final class Reading {
  final Event event;
  final String toolName;
  final Roles roles;
  final JsonText text;

  /** The same text normalised and decoded, once for all scanners. */
  final Text prepared;

  final List<Check> checks = new ArrayList<>();

  /** Spans to leave out of the record. */
  final List<Finding> secrets = new ArrayList<>(0);

  /** Spans to leave out of what is passed on. */
  final List<Finding> removals = new ArrayList<>(0);

  /** What the injection and reply scanners found, and no exception lifts. */
  final List<Finding> findings = new ArrayList<>(0);

  /** What to tell the agent beside the content. */
  final List<String> notices = new ArrayList<>(0);

  /** False when the secret scan ran out of budget, so that none of the text may be recorded. */
  boolean recordable = true;

  /** What to pass on, when a stage has done more than remove spans. */
  @Nullable Json rewritten;

  private final Policy policy;
  private final Instant now;
  private @Nullable Execution execution;
  private @Nullable Deed deed;

  Reading(Event event, String toolName, Roles roles, Json content, Policy policy, Instant now) {
    this.event = event;
    this.toolName = toolName;
    this.roles = roles;
    this.text = JsonText.of(content);
    this.prepared = Text.of(text.text());
    this.policy = policy;
    this.now = now;
  }

  /** The content as it may be passed on. */
  Json content() {
    return rewritten != null ? rewritten : text.replace(removals, Inspection::placeholder);
  }

  void rule(Ruling ruling) {
    checks.add(new Check.Settled(ruling));
  }

  /** The commands that the call will run. They are parsed once, for all the stages that ask. */
  Execution execution(Event.Call call) {
    if (execution == null) {
      execution = new Execution(call.tool().name(), call.arguments());
    }
    return execution;
  }

  /** What the call would do. It is read once, for all the stages that ask. */
  Deed deed(Event.Call call) {
    if (deed == null) {
      deed = Deed.of(call.tool(), roles, call.arguments(), execution(call));
    }
    return deed;
  }

  /** Whether {@code policy.exceptions} lifts the rule here. */
  boolean lifted(String rule) {
    return policy.exceptions().stream()
        .anyMatch(exception -> exception.lifts(rule, toolName, event.principal().name(), now));
  }
}
