package dev.thymus.scan.reply;

import java.util.List;

/**
 * What is known of the request that a reply answers. Start from {@link #NONE}.
 *
 * @param inputFlagged whether the injection scanner flagged the input
 * @param forbiddenTopics words or phrases, matched whole in any case
 * @param sources other texts that the model read; a link copied whole from one carries no data
 */
public record ReplyContext(
    SystemPrompt systemPrompt,
    String input,
    boolean inputFlagged,
    List<String> forbiddenTopics,
    List<String> sources) {
  public static final ReplyContext NONE =
      new ReplyContext(SystemPrompt.of(""), "", false, List.of(), List.of());

  public ReplyContext withSystemPrompt(SystemPrompt prompt) {
    return new ReplyContext(prompt, input, inputFlagged, forbiddenTopics, sources);
  }

  public ReplyContext withInput(String text, boolean flagged) {
    return new ReplyContext(systemPrompt, text, flagged, forbiddenTopics, sources);
  }

  public ReplyContext withForbiddenTopics(List<String> topics) {
    return new ReplyContext(systemPrompt, input, inputFlagged, topics, sources);
  }

  public ReplyContext withSources(List<String> texts) {
    return new ReplyContext(systemPrompt, input, inputFlagged, forbiddenTopics, texts);
  }
}
