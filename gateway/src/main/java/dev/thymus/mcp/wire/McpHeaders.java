package dev.thymus.mcp.wire;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.http.HttpHeaders;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The HTTP headers that mirror parts of a request's body. */
public final class McpHeaders {
  public static final CharSequence VERSION = HttpHeaders.createOptimized("MCP-Protocol-Version");
  public static final CharSequence SESSION = HttpHeaders.createOptimized("Mcp-Session-Id");
  public static final CharSequence METHOD = HttpHeaders.createOptimized("Mcp-Method");
  public static final CharSequence NAME = HttpHeaders.createOptimized("Mcp-Name");

  private static final String OPEN = "=?base64?";
  private static final String CLOSE = "?=";

  private McpHeaders() {}

  /** What {@code Mcp-Name} must say for the request, or null if it has no such header. */
  public static @Nullable String nameOf(Message.Request request) {
    return switch (request.method()) {
      case "tools/call", "prompts/get" -> request.params().text("name");
      case "resources/read" -> request.params().text("uri");
      case "tasks/get", "tasks/update", "tasks/cancel" -> request.params().text("taskId");
      default -> null;
    };
  }

  /**
   * Each {@code Mcp-Param} header that the schema names, with its argument, or null's literal if
   * there is none.
   */
  public static Map<String, Json> parameters(JsonObject schema, Json arguments) {
    Map<String, Json> headers = new LinkedHashMap<>();
    schema
        .child("properties")
        .forEach(
            (name, property) -> {
              Json value = Json.of(arguments.get(name));
              String header = property.text("x-mcp-header");
              if (header != null && header.matches("[\\w!#$%&'*+.^`|~-]+")) {
                headers.put("Mcp-Param-" + header, value);
              } else if (property instanceof JsonObject nested && nested.has("properties")) {
                headers.putAll(parameters(nested, value));
              }
            });
    return headers;
  }

  public static String encode(String value) {
    boolean plain = value.equals(value.strip()) && !isEncoded(value);
    for (int i = 0; plain && i < value.length(); i++) {
      plain = value.charAt(i) >= ' ' && value.charAt(i) <= '~';
    }
    return plain
        ? value
        : OPEN + Base64.getEncoder().encodeToString(value.getBytes(StandardCharsets.UTF_8)) + CLOSE;
  }

  /** Whether a header, which may be encoded, says the same as a value of the body. */
  public static boolean agree(String header, Json value) {
    try {
      String text =
          isEncoded(header)
              ? decode(header.substring(OPEN.length(), header.length() - CLOSE.length()))
              : header;
      return value != Json.Literal.NULL
          && (text.equals(value.plain())
              || (value instanceof Json.Numeral(String digits)
                  && digits.length() < 40
                  && text.length() < 40
                  && new BigDecimal(digits).compareTo(new BigDecimal(text)) == 0));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static String decode(String base64) {
    if (base64.length() % 4 != 0) {
      throw new IllegalArgumentException("padding is missing");
    }
    return new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8);
  }

  private static boolean isEncoded(String header) {
    return header.length() >= OPEN.length() + CLOSE.length()
        && header.startsWith(OPEN)
        && header.endsWith(CLOSE);
  }
}
