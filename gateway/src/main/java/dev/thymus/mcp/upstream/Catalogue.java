package dev.thymus.mcp.upstream;

import dev.thymus.approval.Pin;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one server offers, kept current. Tools are scanned and pinned before they appear. */
final class Catalogue {
  private static final int MOST_PAGES = 1000;
  private static final int MOST_ENTRIES = 50_000;
  private static final int PAGE_SECONDS = 30;
  private static final long SHORTEST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  /**
   * A list this old is read again when a client asks for it, since not every server announces
   * changes.
   */
  private static final long STALE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final Surroundings around;
  private final Link link;
  private final Runnable onChange;
  private final Map<Listing, List<JsonObject>> entries = new EnumMap<>(Listing.class);
  private final Map<Listing, List<Offer>> offers = new EnumMap<>(Listing.class);
  private final Map<Listing, Long> readAt = new EnumMap<>(Listing.class);
  private final Set<Listing> due = EnumSet.noneOf(Listing.class);
  private @Nullable Offer instructions;
  private Future<?> refreshing = Future.succeededFuture();
  private long pauseMillis = SHORTEST_PAUSE_MILLIS;

  Catalogue(Surroundings around, Link link, Runnable onChange) {
    this.around = around;
    this.link = link;
    this.onChange = onChange;
  }

  List<Offer> offers(Listing listing) {
    return offers.getOrDefault(listing, List.of());
  }

  /** Its tools, and its instructions if it has any. */
  List<Offer> pinned() {
    return instructions == null
        ? offers(Listing.TOOLS)
        : Stream.concat(offers(Listing.TOOLS).stream(), Stream.of(instructions)).toList();
  }

  /** Reads everything from a new connection. Only the tools are worth failing for. */
  Future<?> load(Handshake.Met server) {
    Tool told =
        Pin.instructions(
            link.name(), around.runner().config().credentials().redact(server.instructions()));
    Future<?> pinned =
        server.instructions().isEmpty()
            ? Future.succeededFuture()
            : around.runner().definitions().pin(List.of(told));
    pinned.onSuccess(
        _ ->
            instructions =
                server.instructions().isEmpty()
                    ? null
                    : new Offer(link, told, told.definition(), Pin.hashOf(told)));
    List<Future<?>> parts = new ArrayList<>(List.of(pinned, read(server, Listing.TOOLS)));
    List.of(Listing.PROMPTS, Listing.RESOURCES, Listing.TEMPLATES)
        .forEach(listing -> parts.add(readOrKeep(server, listing)));
    return Future.all(parts);
  }

  /**
   * Completes when the changes that the server has announced are read, and starts on a stale list.
   */
  Future<?> current(Listing listing, Handshake.Met server) {
    Future<?> announced =
        pauseMillis == SHORTEST_PAUSE_MILLIS ? refreshing : Future.succeededFuture();
    if (System.nanoTime() - readAt.getOrDefault(listing, 0L) <= STALE_NANOS) {
      return announced;
    }
    Future<Boolean> reread = readOrKeep(server, listing);
    return server.capabilities().child(listing.capability()).isTrue("listChanged")
        ? announced
        : reread;
  }

  /**
   * Some servers announce a change whenever they are listed, so each false alarm lengthens the
   * pause.
   */
  void announced(Listing listing) {
    due.add(listing);
    readAnnounced();
  }

  /** What a server announces while it is still starting is read once it is up. */
  void readAnnounced() {
    if (refreshing.isComplete() && !due.isEmpty() && link.server() != null) {
      Promise<Boolean> done = Promise.promise();
      refreshing = done.future();
      around.vertx().setTimer(pauseMillis, _ -> refresh(done));
    }
  }

  private void refresh(Promise<Boolean> done) {
    Handshake.Met server = link.server();
    List<Future<Boolean>> reads =
        server == null
            ? List.of()
            : due.stream().map(listing -> readOrKeep(server, listing)).toList();
    due.clear();
    Future.join(reads)
        .onComplete(
            _ -> {
              boolean falseAlarm = reads.stream().noneMatch(Future::result) && !due.isEmpty();
              pauseMillis =
                  falseAlarm
                      ? Math.min(LONGEST_PAUSE_MILLIS, pauseMillis * 4)
                      : SHORTEST_PAUSE_MILLIS;
              done.complete(true);
              readAnnounced();
            });
  }

  private Future<Boolean> readOrKeep(Handshake.Met server, Listing listing) {
    return read(server, listing)
        .onFailure(
            cause ->
                around
                    .log()
                    .warn(
                        "upstream %s did not answer %s: %s"
                            .formatted(link.name(), listing.method(), cause.getMessage())))
        .otherwise(false);
  }

  /** Returns whether the list changed. */
  private Future<Boolean> read(Handshake.Met server, Listing listing) {
    long started = System.nanoTime();
    readAt.put(listing, started);
    // Small servers often declare no capabilities at all, and still have tools.
    boolean offered =
        server.capabilities().has(listing.capability())
            || (listing == Listing.TOOLS && server.capabilities().isEmpty());
    Future<List<JsonObject>> found =
        offered
            ? readPages(server.connection(), listing, null, new HashSet<>(), new LinkedHashMap<>())
            : Future.succeededFuture(List.of());
    return found.compose(
        list ->
            list.equals(entries.get(listing))
                ? Future.succeededFuture(false)
                : publish(listing, list, started));
  }

  private Future<List<JsonObject>> readPages(
      Connection connection,
      Listing listing,
      @Nullable String cursor,
      Set<String> cursors,
      Map<String, JsonObject> found) {
    Flight page = new Flight(listing.method(), Json.object("cursor", cursor));
    return connection
        .send(page)
        .timeout(PAGE_SECONDS, TimeUnit.SECONDS)
        .onFailure(_ -> page.cancel("it took too long"))
        .compose(
            response -> {
              JsonObject result =
                  response.failed()
                          && response.body().whole("code", 0) == RpcException.METHOD_NOT_FOUND
                      ? JsonObject.EMPTY
                      : response.result();
              for (Json entry : result.list(listing.field())) {
                if (entry instanceof JsonObject object
                    && !object.text(listing.identity(), "").isEmpty()
                    && found.size() < MOST_ENTRIES) {
                  found.putIfAbsent(object.text(listing.identity(), ""), object);
                }
              }
              String next = result.text("nextCursor");
              if (next != null
                  && cursors.add(next)
                  && cursors.size() < MOST_PAGES
                  && found.size() < MOST_ENTRIES) {
                return readPages(connection, listing, next, cursors, found);
              } else if (next != null && !next.isEmpty()) {
                around
                    .log()
                    .warn(
                        "upstream %s never ends its %s; keeping the first %d entries"
                            .formatted(link.name(), listing.method(), found.size()));
              }
              return Future.succeededFuture(List.copyOf(found.values()));
            });
  }

  private Future<Boolean> publish(Listing listing, List<JsonObject> list, long started) {
    Set<String> siblings = new HashSet<>();
    list.forEach(entry -> siblings.add(entry.text("name", "")));
    List<Offer> made = list.stream().map(entry -> offer(listing, entry, siblings)).toList();
    Future<?> pinned =
        listing == Listing.TOOLS && !made.isEmpty()
            ? around.runner().definitions().pin(made.stream().map(Offer::tool).toList())
            : Future.succeededFuture();
    return pinned.map(
        _ -> {
          // Of two readings that overlap, the later one stands.
          if (readAt.getOrDefault(listing, 0L) == started || !entries.containsKey(listing)) {
            entries.put(listing, list);
            offers.put(listing, made);
            onChange.run();
          }
          return true;
        });
  }

  private Offer offer(Listing listing, JsonObject entry, Set<String> siblings) {
    JsonObject safe = around.runner().definitions().withoutCredentials(entry);
    if (listing == Listing.RESOURCES || listing == Listing.TEMPLATES) {
      return new Offer(link, link.resources(listing == Listing.RESOURCES), safe, "");
    }
    String localName = entry.text("name", "");
    Tool tool =
        new Tool(
            Names.offered(link.config(), localName, siblings),
            link.name(),
            localName,
            listing == Listing.TOOLS ? Tool.Kind.TOOL : Tool.Kind.PROMPT,
            safe);
    return new Offer(
        link,
        tool,
        safe.with("name", tool.name()),
        listing == Listing.TOOLS ? Pin.hashOf(tool) : "");
  }
}
