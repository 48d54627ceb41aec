package dev.thymus.mcp.inbound;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Offer;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.policy.Principal;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What Thymus answers for all its upstreams together: who it is, and their lists, each in one page.
 */
final class Introductions {
  /**
   * The handshake waits only this long for upstreams' instructions, since clients show nothing
   * until it ends.
   */
  private static final Duration HANDSHAKE_PATIENCE = Duration.ofMillis(120);

  private static final JsonObject YES = JsonObject.EMPTY;
  private static final JsonObject CHANGES = Json.object("listChanged", true);

  /** Everything is declared, because an upstream that has it may come up at any time. */
  private static final JsonObject CAPABILITIES =
      Json.object(
          "tools",
          CHANGES,
          "prompts",
          CHANGES,
          "resources",
          CHANGES.with("subscribe", true),
          "logging",
          YES,
          "completions",
          YES);

  private final Switchboard board;

  Introductions(Switchboard board) {
    this.board = board;
  }

  Future<JsonObject> initialize(Exchange exchange) {
    Revision revision = exchange.client.revision();
    JsonObject tasks =
        revision == Revision.V2025_11_25
            ? Json.object(
                "list",
                YES,
                "cancel",
                YES,
                "requests",
                Json.object("tools", Json.object("call", YES)))
            : null;
    return withInstructions(
        exchange,
        Json.object(
            "protocolVersion",
            revision.date(),
            "capabilities",
            CAPABILITIES.with("tasks", tasks),
            "serverInfo",
            Meta.THYMUS));
  }

  Future<JsonObject> discover(Exchange exchange) {
    JsonObject capabilities =
        CAPABILITIES.with("extensions", Json.object(Meta.TASKS_EXTENSION, YES));
    return withInstructions(
        exchange,
        Json.object(
            "supportedVersions",
            Revision.dates(),
            "capabilities",
            capabilities,
            Meta.KEY,
            Json.object(Meta.SERVER_INFO, Meta.THYMUS)));
  }

  /** Tools were scanned when they were pinned. The other lists are checked as results. */
  Future<JsonObject> list(Exchange exchange, Listing listing) {
    if (!exchange.params().text("cursor", "").isEmpty()) {
      throw new RpcException(
          RpcException.INVALID_PARAMS, "Invalid cursor: Thymus gives each list in one page");
    }
    Principal principal = exchange.origin.principal();
    return board
        .upstreams()
        .settledDirectory(principal, listing)
        .compose(
            directory -> {
              List<Json> entries =
                  new ArrayList<>(directory.visible(listing).stream().map(Offer::listed).toList());
              if (listing != Listing.TOOLS) {
                Event.Call call =
                    new Event.Call(
                        principal,
                        new Tool(listing.method(), "", "", Tool.Kind.SERVER, JsonObject.EMPTY),
                        JsonObject.EMPTY);
                return board
                    .runner()
                    .interim(exchange.origin, call, Json.object(listing.field(), entries))
                    .map(Refusal::unless);
              }
              entries.removeIf(
                  entry ->
                      Calls.RESUME.equals(entry.text("name"))
                          || board.local().serves(entry.text("name", "")));
              board.local().definitions().stream()
                  .filter(tool -> principal.mayUse(tool.text("name", "")))
                  .forEach(entries::add);
              if (principal.mayUse(Calls.RESUME)) {
                entries.add(Calls.RESUME_TOOL);
              }
              return Future.succeededFuture(Json.object(listing.field(), entries));
            });
  }

  private Future<JsonObject> withInstructions(Exchange exchange, JsonObject result) {
    Principal principal = exchange.origin.principal();
    return board
        .upstreams()
        .started(principal, HANDSHAKE_PATIENCE)
        .compose(_ -> board.upstreams().directory(principal).instructions())
        .map(
            theirs -> {
              List<String> parts = new ArrayList<>(List.of(board.runner().config().instructions()));
              parts.addAll(theirs);
              String text = String.join("\n\n", parts).strip();
              return result.with("instructions", text.isEmpty() ? null : text);
            });
  }
}
