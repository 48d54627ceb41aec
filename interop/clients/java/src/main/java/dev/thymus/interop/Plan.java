package dev.thymus.interop;

import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.json.McpJsonDefaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tour's one argument, as JSON: a URL and key or else a command, a note to read, and the user's
 * root.
 */
public record Plan(
    @Nullable String url,
    @Nullable String key,
    @Nullable String command,
    @Nullable List<String> args,
    String note,
    String root) {
  static final String DOCUMENT = "demo://resource/static/document/features.md";
  static final String RECORD = "demo://resource/dynamic/text/7";
  static final String SLOW_TOOL = "demo_trigger-long-running-operation";
  static final Map<String, Object> TWO_STEPS = Map.of("duration", 0.2, "steps", 2);

  static Plan parse(String json) throws IOException {
    return McpJsonDefaults.getMapper().readValue(json, Plan.class);
  }

  /** Prints what the tour saw, as JSON. */
  static void report(Map<String, String> seen) throws IOException {
    System.out.write(
        McpJsonDefaults.getMapper().writeValueAsString(seen).getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }

  ServerParameters launch() {
    return ServerParameters.builder(command).args(args).build();
  }

  String authorization() {
    return "Bearer " + key;
  }
}
