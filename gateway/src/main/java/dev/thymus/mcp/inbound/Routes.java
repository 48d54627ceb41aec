package dev.thymus.mcp.inbound;

import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Directory;
import dev.thymus.mcp.upstream.Link;
import dev.thymus.mcp.upstream.Offer;
import dev.thymus.mcp.upstream.Upstreams;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import dev.thymus.verdict.Ruling;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the upstream for a name or URI. What has none is recorded and refused. */
final class Routes {
  private static final int MOST_LINKED = 10_000;

  private final Runner runner;
  private final Upstreams upstreams;

  /** Resources that results have linked to, which need not be listed. The oldest give way. */
  private final Map<Linked, Link> linked = new LinkedHashMap<>();

  private record Linked(String principal, String uri) {}

  Routes(Runner runner, Upstreams upstreams) {
    this.runner = runner;
    this.upstreams = upstreams;
  }

  Future<Offer> named(Origin origin, Listing listing, String name) {
    return find(origin, listing, name, directory -> directory.find(listing, name));
  }

  Future<Offer> resource(Origin origin, String uri) {
    return find(
        origin,
        Listing.RESOURCES,
        uri,
        directory -> {
          Offer listed = directory.find(Listing.RESOURCES, uri);
          Link link = linked.get(new Linked(origin.principal().name(), uri));
          return listed != null
              ? listed
              : link != null && directory.links().contains(link)
                  ? new Offer(link, link.resources(true), JsonObject.EMPTY, "")
                  : directory.composedResource(uri);
        });
  }

  /** A method that Thymus does not know has a destination only when there is a single upstream. */
  Future<Offer> unknownMethod(Origin origin, String method) {
    Directory directory = upstreams.directory(origin.principal());
    if (directory.links().size() != 1 || !method.matches("[\\w./-]{1,100}")) {
      return Future.failedFuture(methodNotFound());
    }
    Link link = directory.links().getFirst();
    return Future.succeededFuture(
        new Offer(link, link.method(method, Tool.Kind.TOOL), JsonObject.EMPTY, ""));
  }

  boolean withholds(Origin origin, Offer offer) {
    return upstreams.directory(origin.principal()).withholds(offer);
  }

  /** For a tool that was found earlier, and may have changed since. */
  boolean withholds(Origin origin, Tool tool) {
    Offer offer =
        tool.kind() == Tool.Kind.TOOL
            ? upstreams.directory(origin.principal()).find(Listing.TOOLS, tool.name())
            : null;
    return offer != null && withholds(origin, offer);
  }

  void noteLinks(Origin origin, Link link, JsonObject result) {
    for (Json block : result.list("content")) {
      if ("resource_link".equals(block.text("type"))) {
        linked.putIfAbsent(new Linked(origin.principal().name(), block.text("uri", "")), link);
        if (linked.size() > MOST_LINKED) {
          linked.remove(linked.keySet().iterator().next());
        }
      }
    }
  }

  static RpcException methodNotFound() {
    return new RpcException(RpcException.METHOD_NOT_FOUND, "Method not found");
  }

  private Future<Offer> find(
      Origin origin,
      Listing listing,
      String identity,
      Function<Directory, @Nullable Offer> lookUp) {
    Offer known = lookUp.apply(upstreams.directory(origin.principal()));
    return known != null
        ? Future.succeededFuture(known)
        : upstreams
            .settledDirectory(origin.principal(), listing)
            .compose(
                directory -> {
                  Offer late = lookUp.apply(directory);
                  return late != null
                      ? Future.succeededFuture(late)
                      : refuse(origin, listing, identity, directory);
                });
  }

  private Future<Offer> refuse(
      Origin origin, Listing listing, String identity, Directory directory) {
    String down =
        directory.links().stream()
            .filter(link -> !link.problem().isEmpty())
            .map(Link::name)
            .collect(Collectors.joining(", "));
    String hint = down.isEmpty() ? "" : " These upstreams are not available now: " + down + ".";
    RpcException error =
        listing == Listing.RESOURCES
            ? new RpcException(
                RpcException.OLD_RESOURCE_NOT_FOUND,
                "Resource not found." + hint,
                Json.object("uri", identity))
            : new RpcException(
                RpcException.INVALID_PARAMS,
                (listing == Listing.TOOLS ? "Unknown tool: " : "Unknown prompt: ")
                    + identity
                    + "."
                    + hint);
    return runner
        .recordRefusal(
            origin, identity, Ruling.deny("access.unknown", "No upstream offers it." + hint))
        .compose(_ -> Future.failedFuture(error));
  }
}
