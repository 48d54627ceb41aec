package dev.thymus.checkpoint;

import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Principal;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.SystemPrompt;

/**
 * Something that passes between an agent and the world. Every door turns its traffic into these.
 */
public sealed interface Event {
  Principal principal();

  /**
   * Text on its way to a model, in the user's name.
   *
   * @param usersWords whether a person is known to have written it, so that it can vouch
   */
  record Prompt(Principal principal, String text, boolean usersWords) implements Event {}

  /**
   * A model's text on its way back.
   *
   * @param context the system prompt, the input and the forbidden topics
   * @param mayBeRun whether commands in the text may be run with no further check
   */
  record Reply(Principal principal, String text, ReplyContext context, boolean mayBeRun)
      implements Event {
    /** The prompt is what the model must not repeat, and the input what it answers, or "". */
    public Reply(Principal principal, String text, String systemPrompt, String userInput) {
      this(
          principal,
          text,
          ReplyContext.NONE
              .withSystemPrompt(SystemPrompt.of(systemPrompt))
              .withInput(userInput, false),
          false);
    }
  }

  /**
   * Anything that carries data out.
   *
   * @param extra what travels with the arguments, such as metadata and answers to a server's
   *     questions
   * @param withheld whether the tool's definition awaits a person's acceptance
   */
  record Call(
      Principal principal, Tool tool, Json arguments, JsonObject extra, Part part, boolean withheld)
      implements Event {
    public Call(Principal principal, Tool tool, Json arguments) {
      this(principal, tool, arguments, JsonObject.EMPTY, Part.FIRST, false);
    }

    /** Whether this starts a call, or is more data for one that has been let through. */
    public enum Part {
      FIRST,
      /**
       * An answer to the server's question, or a poll: not counted, and not approved a second time.
       */
      FOLLOW_UP,
      /** A call to a tool of Thymus's own, which has its text judged as other events. */
      OWN
    }
  }

  /**
   * Anything that brings text in.
   *
   * @param content an MCP result, a string, or any other value
   * @param failed whether it is an error
   */
  record Result(Call call, Json content, boolean failed) implements Event {
    @Override
    public Principal principal() {
      return call.principal();
    }
  }
}
