package dev.thymus.checkpoint;

import com.google.re2j.Pattern;
import dev.thymus.policy.ArgumentRule;
import dev.thymus.policy.Policy;
import dev.thymus.verdict.Ruling;

/** Applies the operator's {@code arg_rules}. */
final class ArgumentStage {
  private final Policy policy;

  ArgumentStage(Policy policy) {
    this.policy = policy;
  }

  void call(Event.Call call, Reading reading) {
    for (ArgumentRule rule : policy.argumentRules()) {
      if (rule.tools().matchesOrEmpty(call.tool().name())
          && (rule.pattern() == null || matches(rule.pattern(), reading))) {
        reading.rule(ruling(rule));
      }
    }
  }

  /** A pattern may be written for one value, with anchors, or for the arguments' JSON text. */
  private static boolean matches(Pattern pattern, Reading reading) {
    boolean[] found = {pattern.matcher(reading.text.value().toString()).find()};
    reading.text.value().forEachText(text -> found[0] = found[0] || pattern.matcher(text).find());
    return found[0];
  }

  private static Ruling ruling(ArgumentRule rule) {
    String wayForward =
        switch (rule.action()) {
          case ALLOW -> "";
          case APPROVE -> " A person must approve it.";
          case DENY ->
              " Change the arguments, or have an operator change the rule under policy.arg_rules.";
        };
    return new Ruling(
        rule.action(),
        rule.id(),
        "The call matches the argument rule " + rule.id() + "." + wayForward);
  }
}
