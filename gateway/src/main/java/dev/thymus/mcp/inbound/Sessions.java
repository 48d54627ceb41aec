package dev.thymus.mcp.inbound;

import dev.thymus.config.Config;
import dev.thymus.runner.Origin;
import dev.thymus.store.Tokens;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP sessions of clients from before the stateless era. At the limit, the longest idle gives
 * way.
 */
final class Sessions {
  private final Supplier<Config.Serving> serving;
  private final Map<String, Held> sessions = new HashMap<>();

  private static final class Held {
    final Session session;
    long usedAt = System.nanoTime();

    Held(Session session) {
      this.session = session;
    }
  }

  Sessions(Supplier<Config.Serving> serving) {
    this.serving = serving;
  }

  int size() {
    return sessions.size();
  }

  /** Returns the new session's id. */
  String add(Session session) {
    if (sessions.size() >= serving.get().maxSessions()) {
      sessions.entrySet().stream()
          .min(
              Comparator.comparing(
                      (Map.Entry<String, Held> entry) -> !entry.getValue().session.idle())
                  .thenComparingLong(entry -> entry.getValue().usedAt))
          .ifPresent(oldest -> end(oldest.getKey()));
    }
    String id = Tokens.random(16);
    sessions.put(id, new Held(session));
    return id;
  }

  /** A session answers only to the principal that opened it. */
  @Nullable Session use(String id, Origin origin) {
    Held held = sessions.get(id);
    if (held == null
        || !held.session.listener.origin.principal().name().equals(origin.principal().name())
        || endIfExpired(id, held)) {
      return null;
    }
    held.usedAt = System.nanoTime();
    return held.session;
  }

  void end(String id) {
    Held held = sessions.remove(id);
    if (held != null) {
      held.session.end();
    }
  }

  void sweep() {
    List.copyOf(sessions.entrySet())
        .forEach(entry -> endIfExpired(entry.getKey(), entry.getValue()));
  }

  private boolean endIfExpired(String id, Held held) {
    boolean expired =
        held.session.idle()
            && held.session.standalone == null
            && System.nanoTime() - held.usedAt > serving.get().sessionTimeout().toNanos();
    if (expired) {
      end(id);
    }
    return expired;
  }
}
