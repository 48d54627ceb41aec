package dev.thymus.guard;

import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Inspection;
import dev.thymus.checkpoint.LocalConversation;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.MalformedJsonException;
import dev.thymus.policy.Principal;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One model's context: what it has read, and what its user has vouched for. Thread-safe. */
public final class Conversation {
  private static final Principal APPLICATION = Principal.unrestricted("app", true);

  private final Checkpoint checkpoint;
  private final LocalConversation state;
  private volatile ReplyContext replies;

  Conversation(Checkpoint checkpoint, ReplyContext replies) {
    this.checkpoint = checkpoint;
    this.replies = replies;
    state = new LocalConversation(checkpoint, InstantSource.system());
  }

  /** Checks what the user typed. The places that it names are vouched for from now on. */
  public Checked prompt(String usersWords) {
    Inspection inspection = read(new Event.Prompt(APPLICATION, usersWords, true));
    replies = replies.withInput(usersWords, !inspection.findings().isEmpty());
    return decide(inspection, List.of());
  }

  /** Checks the model's text before it is shown. */
  public Checked reply(String text) {
    return decide(read(new Event.Reply(APPLICATION, text, replies, false)), List.of());
  }

  /** Judges a call before it runs. */
  public Checked call(ToolCall call) {
    return judge(call, List.of());
  }

  /** Judges the call again, now that a person has agreed to what {@code asked} says. */
  public Checked approve(ToolCall call, Checked asked) {
    return judge(call, asked.verdict().askingRules());
  }

  /**
   * Checks what an allowed call returned, before the model reads it. It may taint the conversation.
   */
  public Checked result(ToolCall call, String content) {
    return decide(read(new Event.Result(event(call), Json.of(content), false)), List.of());
  }

  /** As {@link #result}, for an error's message, which vouches for nothing. */
  public Checked failure(ToolCall call, String message) {
    return decide(read(new Event.Result(event(call), Json.of(message), true)), List.of());
  }

  public boolean tainted() {
    synchronized (state) {
      return state.exposure().tainted();
    }
  }

  private Checked judge(ToolCall call, List<String> approved) {
    try {
      return decide(read(event(call)), approved);
    } catch (MalformedJsonException e) {
      return refusal(
          Verdict.of(Ruling.deny("call.invalid", "The arguments are not JSON: " + e.getMessage())));
    }
  }

  private Inspection read(Event event) {
    return checkpoint.inspect(event, Instant.now());
  }

  private Checked decide(Inspection inspection, List<String> approved) {
    Verdict verdict;
    synchronized (state) {
      verdict = state.decide(inspection, approved).verdict();
    }
    if (verdict.decision() != Decision.ALLOW) {
      return refusal(verdict);
    }
    return new Checked(
        verdict,
        inspection.event() instanceof Event.Call
            ? ""
            : Stream.concat(Stream.of(inspection.content().plain()), inspection.notices().stream())
                .collect(Collectors.joining("\n\n")));
  }

  private static Event.Call event(ToolCall call) {
    return new Event.Call(
        APPLICATION,
        Tool.named(call.name()),
        Json.parse(call.arguments().isBlank() ? "{}" : call.arguments()));
  }

  private static Checked refusal(Verdict verdict) {
    return new Checked(
        verdict, "Thymus stopped this (rule " + verdict.rule() + "). " + verdict.reason());
  }
}
