package dev.thymus.llm.translate;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Parts;
import dev.thymus.log.Printable;
import dev.thymus.provider.ModelException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object whose fields are ticked off as they are translated, so that none is lost unseen. */
final class Fields {
  /** They tell the client's usual provider how to bill, cache or file a request. */
  private static final List<String> HOUSEKEEPING =
      List.of(
          "metadata",
          "prompt_cache_key",
          "prompt_cache_options",
          "prompt_cache_retention",
          "safety_identifier",
          "service_tier",
          "store",
          "stream_options");

  /** Values that ask for nothing. */
  private static final JsonObject NEUTRAL =
      Json.object(
          "n",
          1,
          "frequency_penalty",
          0,
          "presence_penalty",
          0,
          "logprobs",
          false,
          "top_logprobs",
          0,
          "logit_bias",
          JsonObject.EMPTY,
          "modalities",
          List.of("text"),
          "background",
          false,
          "truncation",
          "disabled");

  private final JsonObject object;
  private final Set<String> taken = new HashSet<>(HOUSEKEEPING);

  Fields(JsonObject object) {
    this.object = object;
  }

  static ModelException untranslatable(String what, String name) {
    return new ModelException(
        400,
        "untranslatable",
        "The %s \"%s\" cannot be translated for this model's provider, which speaks another protocol. Leave it out, or use a model whose provider speaks yours."
            .formatted(what, Printable.line(name, 100)));
  }

  /** The texts of some content that may hold nothing else. */
  static String textOf(@Nullable Json content) {
    StringBuilder all = new StringBuilder();
    for (Json part : Parts.of(content)) {
      all.append(all.isEmpty() ? "" : "\n").append(textOfPart(part));
    }
    return all.toString();
  }

  static String textOfPart(Json part) {
    String text = part instanceof Json.Text(String value) ? value : part.text("text");
    text = text != null ? text : part.text("refusal");
    if (text == null) {
      throw untranslatable("content part", part.text("type", ""));
    }
    return text;
  }

  /** Null for a field that is absent or null. */
  @Nullable Json take(String key) {
    taken.add(key);
    return object.get(key) == Json.Literal.NULL ? null : object.get(key);
  }

  @Nullable Json takeEither(String key, String other) {
    Json second = take(other);
    Json first = take(key);
    return first != null ? first : second;
  }

  List<Json> takeList(String key) {
    return Parts.of(take(key));
  }

  JsonObject takeObject(String key) {
    return take(key) instanceof JsonObject inner ? inner : JsonObject.EMPTY;
  }

  /** The translation, unless a field that asks for something was never taken. */
  JsonObject allIn(JsonObject translation) {
    object.forEach(
        (key, value) -> {
          Json plain = value.equals(new Json.Numeral("0.0")) ? Json.of(0) : value;
          if (!taken.contains(key)
              && value != Json.Literal.NULL
              && !plain.equals(NEUTRAL.get(key))) {
            throw untranslatable("field", key);
          }
        });
    return translation;
  }
}
