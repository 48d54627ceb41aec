package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Memory;
import dev.thymus.flow.Role;
import dev.thymus.flow.Tool;
import dev.thymus.flow.vouch.Answers;
import dev.thymus.flow.vouch.Harvest;
import dev.thymus.flow.vouch.Hearing;
import dev.thymus.flow.vouch.Recall;
import dev.thymus.flow.vouch.UsersWords;
import dev.thymus.flow.vouch.Vouchers;
import dev.thymus.policy.Policy;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Ruling;
import java.util.ArrayList;
import java.util.List;

/** Containment: results taint a conversation, and a tainted conversation may not send freely. */
final class FlowStage {
  private final Policy.Containment containment;
  private final Vouchers vouchers;

  /** A snapshot, as containment reads it. */
  record State(Snapshot snapshot) implements Recall {
    @Override
    public Exposure exposure() {
      return snapshot.exposure();
    }

    @Override
    public Memory conversationMemory() {
      return snapshot.conversationMemory();
    }

    @Override
    public Memory principalMemory() {
      return snapshot.principalMemory();
    }

    @Override
    public boolean alwaysAllows(String destination) {
      return snapshot.allowances().contains(new Allowance(Allowance.Kind.DESTINATION, destination));
    }
  }

  /** Rules that apply once the conversation is tainted. */
  private interface Rules {
    Question apply(Recall recall, Exposure.Source taint, List<Ruling> rulings, Judgement judgement);
  }

  FlowStage(Policy policy, Vouchers vouchers) {
    this.containment = policy.containment();
    this.vouchers = vouchers;
  }

  void call(Event.Call call, Reading reading) {
    if (containment == Policy.Containment.OFF) {
      return;
    }
    Tool tool = call.tool();
    if (call.part() == Event.Call.Part.FOLLOW_UP) {
      if (!call.extra().isEmpty()) {
        Answers answers = new Answers(vouchers, tool.name(), call.extra());
        onceTainted(reading, (recall, taint, rulings, _) -> answers.hear(recall, taint, rulings));
      }
    } else if (containment == Policy.Containment.STRICT && reading.roles.has(Role.EXTERNAL_SINK)) {
      reading.checks.add((state, judgement) -> denySink(tool, state, judgement));
    } else if (reading.roles.haveEffects()) {
      Hearing hearing = new Hearing(vouchers, tool, reading.roles.conduct(), reading.deed(call));
      onceTainted(
          reading,
          (recall, taint, rulings, judgement) ->
              hearing.hear(
                  recall,
                  taint,
                  new Hearing.Minutes(
                      rulings, judgement.conversationMarks, judgement.principalMarks)));
    }
  }

  void result(Event.Result result, Reading reading) {
    Event.Call call = result.call();
    Exposure.Source source = new Exposure.Source(reading.toolName, 0);
    Exposure read =
        new Exposure(
            reading.roles.has(Role.UNTRUSTED_SOURCE) ? source : null,
            reading.roles.has(Role.PRIVATE_SOURCE) ? source : null);
    // A server's words about itself vouch for nothing, however far its tools are trusted.
    if (containment != Policy.Containment.OFF && call.tool().kind() != Tool.Kind.SERVER) {
      Harvest harvest =
          new Harvest(vouchers, reading.roles, call.arguments(), result.content(), result.failed());
      if (!harvest.isEmpty()) {
        // So far only the injection scanner can have tainted this judgement.
        reading.checks.add(
            (state, judgement) ->
                harvest.mark(
                    new State(state), judgement.exposure.tainted(), judgement.conversationMarks));
      }
    }
    if (!read.equals(Exposure.NONE)) {
      reading.checks.add((_, judgement) -> judgement.exposure = judgement.exposure.and(read));
    }
  }

  void prompt(Event.Prompt prompt, Reading reading) {
    if (prompt.usersWords() && containment != Policy.Containment.OFF) {
      UsersWords words = new UsersWords(vouchers, prompt.text());
      boolean relayed = prompt.principal().middleware();
      reading.checks.add(
          (state, judgement) ->
              words.mark(state.conversationMemory(), relayed, judgement.conversationMarks));
    }
  }

  /** "Always allow" for a tool lifts its questions. What it writes is still marked. */
  private static void onceTainted(Reading reading, Rules rules) {
    reading.checks.add(
        (state, judgement) -> {
          Exposure.Source taint = state.exposure().taint();
          if (taint == null) {
            return;
          }
          List<Ruling> rulings = new ArrayList<>(0);
          Question question = rules.apply(new State(state), taint, rulings, judgement);
          if (!rulings.isEmpty()
              && !state
                  .allowances()
                  .contains(new Allowance(Allowance.Kind.TOOL, reading.toolName))) {
            judgement.rulings.addAll(rulings);
            judgement.question = question;
          }
        });
  }

  private static void denySink(Tool tool, Snapshot state, Judgement judgement) {
    Exposure.Source taint = state.exposure().taint();
    if (taint != null) {
      judgement.rulings.add(
          Ruling.deny(
              "flow.tainted_sink",
              "This conversation has read untrusted content (from %s), so it may not call the external sink %s. A person can clear the taint in the console, or with `thymus conversations reset`."
                  .formatted(taint.tool(), tool.name())));
    }
  }
}
