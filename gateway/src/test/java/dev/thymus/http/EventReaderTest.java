package dev.thymus.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.buffer.Buffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventReaderTest {
  @Test
  void eventsAreTheSameWhereverTheStreamIsCut() {
    byte[] stream =
        "\uFEFFdata: é\r\ndata:two\r\n\r\n: comment\nevent: endpoint\rid: 7\rdata:  x\r\rretry: 20\ndata\n\ndata: unfinished"
            .getBytes(StandardCharsets.UTF_8);
    for (int size = 1; size <= stream.length; size++) {
      List<String> events = new ArrayList<>();
      EventReader reader =
          new EventReader(
              100,
              (name, data) -> events.add(name + "=" + new String(data, StandardCharsets.UTF_8)),
              () -> events.add("too large"));
      for (int at = 0; at < stream.length; at += size) {
        reader.handle(
            Buffer.buffer(Arrays.copyOfRange(stream, at, Math.min(stream.length, at + size))));
      }

      assertThat(events).containsExactly("message=é\ntwo", "endpoint= x");
      assertThat(reader.lastId()).isEqualTo("7");
      assertThat(reader.retryMillis()).isEqualTo(20);
    }
  }

  @Test
  void nothingIsReadAfterAnEventPastTheLimit() {
    List<String> events = new ArrayList<>();

    new EventReader(10, (name, _) -> events.add(name), () -> events.add("too large"))
        .handle(Buffer.buffer("data: " + "x".repeat(100) + "\n\ndata: y\n\n"));

    assertThat(events).containsExactly("too large");
  }
}
