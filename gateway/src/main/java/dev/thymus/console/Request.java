package dev.thymus.console;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import io.vertx.core.http.HttpServerRequest;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An authenticated request to the admin API.
 *
 * @param id the path's last part, or ""
 * @param fields the query's parameters and the body's keys together
 */
record Request(String token, String id, JsonObject fields) {
  /** What the audit trail gives as the door of an operator's acts here. */
  static final String DOOR = "console";

  static Request of(HttpServerRequest request, String token, String id, byte[] body) {
    Map<String, Json> fields = new LinkedHashMap<>();
    try {
      request.params().forEach(entry -> fields.put(entry.getKey(), Json.of(entry.getValue())));
      if (!((body.length == 0 ? JsonObject.EMPTY : Json.parse(body))
          instanceof JsonObject object)) {
        throw new ApiException(400, "The body must be a JSON object.");
      }
      object.forEach(fields::put);
    } catch (MalformedJsonException | IllegalArgumentException e) {
      throw new ApiException(400, "The request cannot be read: " + e.getMessage());
    }
    return new Request(token, id, JsonObject.copyOf(fields));
  }

  String required(String name) {
    String value = fields.text(name);
    if (value == null) {
      throw new ApiException(400, "Give \"" + name + "\", as a string.");
    }
    return value;
  }

  /** A whole number from 1 to the most. */
  long count(String name, long fallback, long most) {
    Json value = fields.get(name);
    return value == null ? fallback : count(name, value.plain(), most);
  }

  static long count(String name, String digits, long most) {
    long count = digits.matches("\\d{1,18}") ? Long.parseLong(digits) : 0;
    if (count < 1 || count > most) {
      throw new ApiException(
          400, "\"" + name + "\" must be a whole number from 1 to " + most + ".");
    }
    return count;
  }
}
