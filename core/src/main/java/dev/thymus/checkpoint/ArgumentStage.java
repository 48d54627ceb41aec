package dev.thymus.checkpoint;

import com.google.re2j.Pattern;
import dev.thymus.policy.ArgumentRule;
import dev.thymus.policy.Condition;
import dev.thymus.policy.Condition.Answer;
import dev.thymus.policy.Policy;
import dev.thymus.verdict.Ruling;

/** Applies the operator's {@code arg_rules}. A condition that cannot be evaluated holds. */
final class ArgumentStage {
  private final Policy policy;

  ArgumentStage(Policy policy) {
    this.policy = policy;
  }

  void call(Event.Call call, Reading reading) {
    for (ArgumentRule rule : policy.argumentRules()) {
      // A follow-up has no arguments for a condition to read, only text for a pattern.
      boolean applies =
          call.part() == Event.Call.Part.FIRST || (rule.pattern() != null && rule.when() == null);
      if (applies
          && rule.tools().matchesOrEmpty(call.tool())
          && (rule.pattern() == null || matches(rule.pattern(), reading))) {
        apply(rule, call, reading);
      }
    }
  }

  /** Works out both answers now, so that only the choice between them waits for the state. */
  private static void apply(ArgumentRule rule, Event.Call call, Reading reading) {
    Condition when = rule.when();
    Answer clean = when == null ? Answer.YES : test(when, call, false);
    Answer tainted = when != null && when.readsTaint() ? test(when, call, true) : clean;
    if (clean != tainted) {
      reading.checks.add(
          (state, judgement) -> {
            Answer answer = state.exposure().tainted() ? tainted : clean;
            if (answer != Answer.NO) {
              judgement.rulings.add(ruling(rule, answer));
            }
          });
    } else if (clean != Answer.NO) {
      reading.rule(ruling(rule, clean));
    }
  }

  private static Answer test(Condition when, Event.Call call, boolean tainted) {
    return when.test(call.tool().name(), call.arguments(), call.principal().name(), tainted);
  }

  /** A pattern may be written for one value, with anchors, or for the arguments' JSON text. */
  private static boolean matches(Pattern pattern, Reading reading) {
    boolean[] found = {pattern.matcher(reading.text.value().toString()).find()};
    reading.text.value().forEachText(text -> found[0] = found[0] || pattern.matcher(text).find());
    return found[0];
  }

  private static Ruling ruling(ArgumentRule rule, Answer answer) {
    String cause =
        answer == Answer.YES
            ? "The call matches the argument rule %s."
            : "The argument rule %s applies, because an argument that its condition reads is missing or of another type.";
    String wayForward =
        switch (rule.action()) {
          case ALLOW -> "";
          case APPROVE -> " A person must approve it.";
          case DENY ->
              " Change the arguments, or have an operator change the rule under policy.arg_rules.";
        };
    return new Ruling(rule.action(), rule.id(), cause.formatted(rule.id()) + wayForward);
  }
}
