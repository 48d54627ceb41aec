package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.mcp.wire.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way back to a client for one request. */
interface Outlet {
  /** Sends a message ahead of the answer. Returns false when the client cannot take it. */
  boolean send(Message message);

  /** Sends the answer, a batch of them, or with null nothing, and ends. */
  void finish(@Nullable Json answer);

  /** Ends it, and returns true, if the client's key or principal has been taken away. */
  default boolean hangUpIfLapsed() {
    return false;
  }

  /** Hands out an outlet for each of a batch's messages, and answers once all have finished. */
  default void split(int count, Consumer<Outlet> each) {
    Outlet whole = this;
    List<Json> answers = new ArrayList<>();
    int[] open = {count};
    for (int i = 0; i < count; i++) {
      each.accept(
          new Outlet() {
            @Override
            public boolean send(Message message) {
              return whole.send(message);
            }

            @Override
            public boolean hangUpIfLapsed() {
              return whole.hangUpIfLapsed();
            }

            @Override
            public void finish(@Nullable Json answer) {
              if (answer != null) {
                answers.add(answer);
              }
              if (--open[0] == 0) {
                whole.finish(answers.isEmpty() ? null : Json.of(answers));
              }
            }
          });
    }
  }
}
