package dev.thymus.mcp.inbound;

import dev.thymus.checkpoint.Event;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Link;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Message;
import dev.thymus.runner.Origin;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A client's ear for what happens between its requests: a session, or a {@code
 * subscriptions/listen} stream.
 */
final class Listener {
  final Origin origin;
  final Consumer<Message.Notification> send;

  /**
   * Each list that it wants to hear about, as it last stood, so that only a real difference is
   * announced.
   */
  final Map<Listing, List<JsonObject>> lists = new EnumMap<>(Listing.class);

  final Map<String, Watch> resources = new HashMap<>();
  boolean wantsLogs;
  boolean closed;

  /** A subscription to a resource, and the call that made it. */
  record Watch(Link link, Event.Call call) {}

  Listener(Origin origin, Consumer<Message.Notification> send) {
    this.origin = origin;
    this.send = send;
  }

  void unwatch(String uri) {
    Watch watch = resources.remove(uri);
    if (watch != null) {
      watch.link().unwatch(uri);
    }
  }

  void close() {
    closed = true;
    List.copyOf(resources.keySet()).forEach(this::unwatch);
  }
}
