package dev.thymus.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.flow.Fingerprints;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.policy.ArgumentRule;
import dev.thymus.policy.Condition;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Globs;
import dev.thymus.policy.OwnFiles;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.policy.RoleLists;
import dev.thymus.verdict.Decision;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArgumentStageTest {
  private static final List<ArgumentRule> RULES =
      List.of(
          new ArgumentRule(
              "big",
              Globs.of("refund"),
              null,
              Condition.compile("args.amount > 500"),
              Decision.APPROVE),
          new ArgumentRule(
              "late", Globs.of("get_*"), null, Condition.compile("tainted"), Decision.DENY));

  private final LocalConversation conversation =
      new LocalConversation(
          new Checkpoint(
              new Policy(
                  false,
                  RoleLists.AUTO,
                  Policy.Containment.OFF,
                  Globs.NONE,
                  true,
                  Globs.NONE,
                  RULES,
                  List.of(),
                  Policy.Detectors.DEFAULT,
                  Policy.OnInjection.NOTICE),
              OwnFiles.NONE,
              Credentials.NONE,
              new Fingerprints(new byte[16])),
          InstantSource.system());

  @Test
  void aConditionThatCannotBeEvaluatedHolds() {
    assertThat(ruleFor("refund", Json.object("amount", 20))).isEmpty();
    assertThat(ruleFor("refund", Json.object("amount", 900))).isEqualTo("big");
    assertThat(ruleFor("refund", Json.object("amount", "900"))).isEqualTo("big");
    assertThat(ruleFor("refund", Json.object())).isEqualTo("big");
    assertThat(ruleFor("charge", Json.object())).isEmpty();
  }

  @Test
  void aConditionSeesTheTaint() {
    assertThat(ruleFor("get_note", Json.object())).isEmpty();
    conversation.submit(
        new Event.Result(call("web_search", Json.object()), Json.of("Hello"), false));
    assertThat(ruleFor("get_note", Json.object())).isEqualTo("late");
  }

  private String ruleFor(String tool, Json arguments) {
    return conversation.submit(call(tool, arguments)).verdict().rule();
  }

  private static Event.Call call(String tool, Json arguments) {
    return new Event.Call(Principal.unrestricted("agent", false), Tool.named(tool), arguments);
  }
}
