package dev.thymus.mcp.upstream;

/** A request that got no answer from its upstream. The message says why. */
public final class UpstreamException extends RuntimeException {
  private final Fate fate;

  /** What is known of the request. */
  public enum Fate {
    /** The server cannot have acted on it. */
    NOT_SENT,
    /** The server turned it away because it has forgotten the session. */
    SESSION_LOST,
    /** The server turned it away as a server of the old HTTP+SSE transport would. */
    WRONG_TRANSPORT,
    /** The server may have acted on it, so it must never be sent again. */
    UNKNOWN
  }

  public UpstreamException(Fate fate, String message) {
    super(message, null, false, false);
    this.fate = fate;
  }

  public Fate fate() {
    return fate;
  }
}
