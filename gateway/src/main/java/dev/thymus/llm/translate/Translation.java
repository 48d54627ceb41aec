package dev.thymus.llm.translate;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.ModelException;

/** Every translation goes by way of a chat completion's request. */
public final class Translation {
  private Translation() {}

  /** Throws a {@link ModelException} that names the first thing that cannot be said. */
  public static JsonObject of(JsonObject request, Protocol from, Protocol to) {
    JsonObject chat =
        switch (from) {
          case CHAT -> request;
          case RESPONSES -> ResponsesToChat.request(request);
          case MESSAGES ->
              throw new ModelException(
                  400,
                  "untranslatable",
                  "This model's provider does not speak Anthropic's Messages protocol. Set ANTHROPIC_API_KEY, or ask for it through /v1/chat/completions.");
        };
    return switch (to) {
      case CHAT -> chat;
      case RESPONSES -> ChatToResponses.request(chat);
      case MESSAGES -> ChatToMessages.request(chat);
    };
  }
}
