package dev.thymus.gsep;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/**
 * The tools' MCP definitions, read at first use. Arguments are checked against the same schemas.
 */
final class Definitions {
  static final List<JsonObject> ALL = read();

  private Definitions() {}

  /**
   * The arguments that the tool knows. Null counts as absent, and a value given for a string as its
   * JSON text, since workflow tools pass ids as numbers and results as objects.
   *
   * @throws Rejection when one is missing or of the wrong kind
   */
  static JsonObject checked(String tool, JsonObject given) {
    JsonObject schema =
        ALL.stream()
            .filter(definition -> tool.equals(definition.text("name")))
            .findAny()
            .orElseThrow()
            .child("inputSchema");
    JsonObject properties = schema.child("properties");
    JsonObject arguments = JsonObject.EMPTY;
    for (int i = 0; i < properties.size(); i++) {
      String name = properties.key(i);
      Json value = given.get(name);
      if (value != null && value != Json.Literal.NULL) {
        arguments = arguments.with(name, conforming(name, properties.value(i), value));
      } else if (schema.list("required").contains(Json.of(name))) {
        throw Rejection.invalid(name + " is missing.");
      }
    }
    return arguments;
  }

  private static Json conforming(String name, Json property, Json value) {
    List<Json> choices = property.list("enum");
    String type = property.text("type", "");
    if (!choices.isEmpty() && !choices.contains(value)) {
      throw Rejection.invalid(name + " must be one of " + choices + ".");
    }
    boolean fits =
        switch (type) {
          case "object" -> value instanceof JsonObject;
          case "boolean" -> value instanceof Json.Literal;
          case "number", "integer" -> value instanceof Json.Numeral;
          default -> true;
        };
    if (!fits) {
      throw Rejection.invalid(name + " must be of type " + type + ".");
    }
    return type.equals("string") ? Json.of(value.plain()) : value;
  }

  private static List<JsonObject> read() {
    try (InputStream in =
        Objects.requireNonNull(Definitions.class.getResourceAsStream("tools.json"))) {
      return Json.parse(in.readAllBytes()).list("tools").stream()
          .map(JsonObject.class::cast)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
