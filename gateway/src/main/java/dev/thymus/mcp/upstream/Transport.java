package dev.thymus.mcp.upstream;

import dev.thymus.mcp.wire.Frame;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Revision;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** Carries messages to one server and back. */
interface Transport {
  /** Where a transport reports, on the event loop. */
  interface Inbox {
    /** The flight is that whose own stream the frame came on, if it has one. */
    void received(Frame frame, @Nullable Flight via);

    void failed(Flight flight, UpstreamException cause);

    /** Nothing more can be sent or will arrive. */
    void closed(String reason);
  }

  /** The flight is given for a request. */
  void send(Message message, @Nullable Flight flight);

  /** The revision is settled. */
  default void negotiated(Revision revision) {}

  /** The handshake is over, so the server may now speak unasked. */
  default void listen() {}

  /**
   * Whether each request has a stream of its own, whose closing a stateless server takes as
   * cancellation.
   */
  default boolean streamPerRequest() {
    return false;
  }

  /** Completes once nothing of it is left running. */
  Future<?> close();
}
