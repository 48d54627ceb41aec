package dev.thymus.mcp.wire;

import dev.thymus.json.Json;
import dev.thymus.json.MalformedJsonException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one line, body or event held. */
public sealed interface Frame permits Message, Frame.Batch, Frame.Unreadable {
  /** Several messages at once, as 2025-03-26 allows. */
  record Batch(List<Frame> frames) implements Frame {}

  /**
   * Something that is no message.
   *
   * @param id the id that it seems to carry, so that only that request fails, or null's literal
   */
  record Unreadable(Json id, RpcException problem) implements Frame {
    static final int EDGE_BYTES = 512;
    private static final String ID = "\"id\"\\s*:\\s*(-?[1-9]\\d*|0|\"[ !#-\\[\\]-~]*\")";
    private static final String OTHER = "\"(?:jsonrpc|method)\"\\s*:\\s*\"[^\"]*\"";
    private static final Pattern LEADING_ID =
        Pattern.compile("^\\s*\\{(?:\\s*" + OTHER + "\\s*,)*\\s*" + ID + "\\s*,");
    private static final Pattern TRAILING_ID =
        Pattern.compile(",\\s*" + ID + "(?:\\s*,\\s*" + OTHER + ")*\\s*}\\s*$");

    /**
     * From the two ends of a text that cannot be read whole. Writers put the id at one or the
     * other.
     */
    static Unreadable of(byte[] head, byte[] tail, RpcException problem) {
      Matcher id =
          LEADING_ID.matcher(
              new String(head, 0, Math.min(head.length, EDGE_BYTES), StandardCharsets.ISO_8859_1));
      if (!id.find()) {
        int from = Math.max(0, tail.length - EDGE_BYTES);
        id =
            TRAILING_ID.matcher(
                new String(tail, from, tail.length - from, StandardCharsets.ISO_8859_1));
      }
      return new Unreadable(id.find(0) ? Json.parse(id.group(1)) : Json.Literal.NULL, problem);
    }
  }

  int LARGEST_BATCH = 100;

  static Frame parse(byte[] bytes) {
    try {
      Json value = Json.parse(bytes);
      if (!(value instanceof Json.Array(List<Json> items))) {
        return Message.read(value);
      }
      return items.isEmpty() || items.size() > LARGEST_BATCH
          ? new Unreadable(
              Json.Literal.NULL,
              new RpcException(
                  RpcException.INVALID_REQUEST,
                  "Invalid request: a batch holds 1 to " + LARGEST_BATCH + " messages"))
          : new Batch(items.stream().map(Message::read).toList());
    } catch (MalformedJsonException e) {
      return Unreadable.of(
          bytes,
          bytes,
          new RpcException(RpcException.PARSE_ERROR, "Parse error: " + e.getMessage()));
    }
  }
}
