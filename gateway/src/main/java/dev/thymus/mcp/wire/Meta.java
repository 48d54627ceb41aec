package dev.thymus.mcp.wire;

import dev.thymus.config.Version;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of {@code _meta} that the protocol reserves. */
public final class Meta {
  public static final String KEY = "_meta";
  public static final String PROGRESS_TOKEN = "progressToken";
  public static final String VERSION = "io.modelcontextprotocol/protocolVersion";
  public static final String CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
  public static final String CLIENT_INFO = "io.modelcontextprotocol/clientInfo";
  public static final String SERVER_INFO = "io.modelcontextprotocol/serverInfo";
  public static final String LOG_LEVEL = "io.modelcontextprotocol/logLevel";
  public static final String SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId";
  public static final String RELATED_TASK = "io.modelcontextprotocol/related-task";
  public static final String TASKS_EXTENSION = "io.modelcontextprotocol/tasks";
  public static final String VERDICT = "dev.thymus/verdict";

  /** How Thymus names itself, to clients and to upstreams. */
  public static final JsonObject THYMUS =
      Json.object("name", "thymus", "title", "Thymus", "version", Version.NUMBER);

  /** The log levels, from the least severe. */
  public static final List<String> LOG_LEVELS =
      List.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

  private static final List<String> PER_HOP =
      List.of(VERSION, CAPABILITIES, CLIENT_INFO, LOG_LEVEL);

  private Meta() {}

  /** The params or result with one key of its metadata set, or removed by a null. */
  public static JsonObject with(JsonObject holder, String key, @Nullable Object value) {
    JsonObject meta = holder.child(KEY);
    JsonObject changed = meta.with(key, value);
    return changed.equals(meta) ? holder : holder.with(KEY, changed.isEmpty() ? null : changed);
  }

  /** The params without the keys that describe one hop's protocol. */
  public static JsonObject withoutProtocol(JsonObject params) {
    JsonObject meta = params.child(KEY);
    JsonObject rest = meta;
    for (String key : PER_HOP) {
      rest = rest.without(key);
    }
    return rest.size() == meta.size() ? params : params.with(KEY, rest.isEmpty() ? null : rest);
  }
}
