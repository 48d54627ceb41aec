package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.mcp.upstream.Directory;
import dev.thymus.mcp.upstream.Offer;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.McpHeaders;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import io.vertx.core.MultiMap;
import java.util.List;

/**
 * Refuses a request whose headers and body disagree, since a balancer may have acted on the
 * headers.
 */
final class HeaderAgreement {
  private HeaderAgreement() {}

  /**
   * In the stateless era the headers are required. Before it, those that are sent must still be
   * true.
   */
  static void check(
      MultiMap headers, Message.Request request, boolean required, Directory directory) {
    Json version = request.params().child(Meta.KEY).get(Meta.VERSION);
    if (version != null) {
      check(headers, McpHeaders.VERSION, version, required);
    }
    check(headers, McpHeaders.METHOD, Json.of(request.method()), required);
    String name = McpHeaders.nameOf(request);
    if (name == null) {
      return;
    }
    check(headers, McpHeaders.NAME, Json.of(name), required);
    Offer tool =
        required && request.method().equals("tools/call")
            ? directory.find(Listing.TOOLS, name)
            : null;
    if (tool != null) {
      McpHeaders.parameters(tool.listed().child("inputSchema"), request.params().child("arguments"))
          .forEach((header, value) -> check(headers, header, value, value != Json.Literal.NULL));
    }
  }

  private static void check(MultiMap headers, CharSequence name, Json value, boolean required) {
    List<String> sent = headers.getAll(name);
    if (sent.isEmpty() && required) {
      throw new RpcException(
          RpcException.HEADER_MISMATCH, "Header mismatch: " + name + " is missing");
    }
    for (String header : sent) {
      if (!McpHeaders.agree(header.strip(), value)) {
        throw new RpcException(
            RpcException.HEADER_MISMATCH,
            "Header mismatch: " + name + " does not say what the body says");
      }
    }
  }
}
