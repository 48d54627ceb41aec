package dev.thymus.llm.request;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Edit;
import dev.thymus.runner.Passage.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of a message's content. All three protocols shape them much alike. */
public final class Parts {
  private static final String CACHE = "cache_control";
  private static final Set<String> MEDIA =
      Set.of("image", "image_url", "input_image", "input_audio", "computer_screenshot");

  /** What a model does not read as words. */
  private static final Set<String> OPAQUE =
      Set.of(
          "type", CACHE, "file_data", "encrypted_content", "encrypted_index", "encrypted_stdout");

  private Parts() {}

  /** A string, or a lone object, is a list of one. */
  public static List<Json> of(@Nullable Json content) {
    return switch (content) {
      case null -> List.of();
      case Json.Literal.NULL -> List.of();
      case Json.Array(List<Json> parts) -> parts;
      default -> List.of(content);
    };
  }

  /** Every string of a value that a model reads as words, a line each. */
  public static String readable(Json value) {
    List<String> lines = new ArrayList<>();
    collect(value, lines);
    return String.join("\n", lines);
  }

  static String text(Json part) {
    String text = part.text("text");
    return text != null ? text : readable(part);
  }

  static Kind kindInUserMessage(Json part) {
    return part instanceof Json.Text || part.text("text") != null
        ? Kind.USER
        : MEDIA.contains(part.text("type", "")) ? Kind.MEDIA : Kind.ATTACHMENT;
  }

  /** Clients move their cache marks from turn to turn. */
  static String identity(Json part) {
    return (part instanceof JsonObject object ? object.without(CACHE) : part).toString();
  }

  static List<Json> edited(List<Json> parts, Edit edit, String textType) {
    List<Json> edited = new ArrayList<>(parts);
    int last = -1;
    for (int i = 0; i < parts.size(); i++) {
      String text = text(parts.get(i));
      String wanted =
          edit.withholds() ? edit.refusal() : i < edit.texts().size() ? edit.texts().get(i) : text;
      if (!wanted.equals(text)) {
        edited.set(i, withText(parts.get(i), wanted, textType));
      }
      last = wanted.isEmpty() ? last : i;
    }
    if (last >= 0 && !edit.notice().isEmpty()) {
      Json part = edited.get(last);
      edited.set(last, withText(part, text(part) + "\n\n" + edit.notice(), textType));
    }
    return edited;
  }

  private static Json withText(Json part, String text, String textType) {
    if (!(part instanceof JsonObject object)) {
      return Json.of(text);
    } else if (object.has("text")) {
      return object.with("text", text);
    } else if (object.has("stdout")) {
      return object.with("stdout", text).with("stderr", "");
    }
    return Json.object("type", textType, "text", text, CACHE, object.get(CACHE));
  }

  private static void collect(Json value, List<String> lines) {
    switch (value) {
      case Json.Text(String text) -> lines.add(text);
      case Json.Array(List<Json> items) -> items.forEach(item -> collect(item, lines));
      case JsonObject object -> {
        String type = object.text("type", "");
        if (!MEDIA.contains(type) && !type.equals("base64")) {
          object.forEach(
              (key, inner) -> {
                if (!OPAQUE.contains(key)) {
                  collect(inner, lines);
                }
              });
        }
      }
      case Json.Numeral _, Json.Literal _ -> {}
    }
  }
}
