package dev.thymus.http;

import dev.thymus.config.Config;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps web pages from reaching a listener, by DNS rebinding or across origins. Not thread-safe.
 */
public final class HostCheck {
  /** Nobody can rebind an address, only a name. */
  private static final Pattern ADDRESS = Pattern.compile("[0-9.]+|\\[[0-9a-f:.]+]");

  private static final Pattern LOCAL_ORIGIN =
      Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private final boolean enabled;
  private final Set<String> hosts = new HashSet<>(List.of("localhost"));
  private final Set<String> origins;
  private String lastGoodHost = "localhost";

  public HostCheck(Config.Serving serving) {
    enabled = serving.checkHosts();
    origins = Set.copyOf(serving.allowedOrigins());
    hosts.add(serving.listen().host().toLowerCase(Locale.ROOT));
    hosts.add(serving.adminListen().host().toLowerCase(Locale.ROOT));
    serving
        .allowedHosts()
        .forEach(host -> hosts.add(withoutPort(host.replaceFirst("^https?://", ""))));
    if (!serving.publicUrl().isEmpty()) {
      hosts.add(URI.create(serving.publicUrl()).getHost().toLowerCase(Locale.ROOT));
    }
  }

  /** Why the request must be refused, or null. */
  public @Nullable String problemWith(HttpServerRequest request) {
    if (!enabled) {
      return null;
    }
    String host = request.headers().get(HttpHeaders.HOST);
    if (host != null && !host.equals(lastGoodHost)) {
      String name = withoutPort(host.toLowerCase(Locale.ROOT));
      if (!hosts.contains(name) && !ADDRESS.matcher(name).matches()) {
        return "This host name is not allowed. An operator can add it to allowed_hosts.";
      }
      lastGoodHost = host;
    }
    String origin = request.headers().get(HttpHeaders.ORIGIN);
    boolean allowed =
        origin == null
            || origins.contains(origin)
            || LOCAL_ORIGIN.matcher(origin).matches()
            || origin.equals("http://" + host)
            || origin.equals("https://" + host);
    return allowed
        ? null
        : "This origin is not allowed. An operator can add it to allowed_origins.";
  }

  private static String withoutPort(String host) {
    return host.replaceFirst(":\\d*$", "");
  }
}
