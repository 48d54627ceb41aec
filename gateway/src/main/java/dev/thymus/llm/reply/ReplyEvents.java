package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.runner.ToolUse;

/** What happens in a reply, whatever its protocol and whether or not it is streamed. */
public interface ReplyEvents {
  /**
   * More of one of its texts. Returns what may be sent on now.
   *
   * @param lane tells the texts apart
   */
  String text(long lane, String chunk);

  /** Returns the rest of that text. */
  String endText(long lane);

  /** A text that is not streamed. Returns what may be sent on. */
  String wholeText(String text);

  /** Whether a rule has fired on any of the text so far. */
  boolean flagged();

  /** A complete call, which has not been sent on. */
  void call(ToolUse call);

  /** The result of a tool that the provider ran, which the model has read. */
  void ran(String tool, Json result);
}
