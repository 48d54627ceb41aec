package dev.thymus.config;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One MCP server behind Thymus.
 *
 * @param aliases names to offer in place of the prefixed ones, by the server's own name for the
 *     tool
 * @param idleTimeout how long a call may go without an answer or progress
 * @param maxDuration how long a call may take in all
 */
public record UpstreamConfig(
    String name,
    String prefix,
    Map<String, String> aliases,
    Endpoint endpoint,
    Duration idleTimeout,
    Duration maxDuration) {
  /** How the server is reached. */
  public sealed interface Endpoint {}

  /**
   * A child process.
   *
   * @param environment all of the child's variables: the few inherited ones and the configured ones
   */
  public record Command(
      List<String> words, Map<String, String> environment, Path folder, boolean perPrincipal)
      implements Endpoint {}

  /**
   * A server on the network.
   *
   * @param oldSse whether it is known to speak the HTTP+SSE transport of 2024-11-05
   */
  public record Remote(URI url, Map<String, String> headers, boolean oldSse) implements Endpoint {}
}
