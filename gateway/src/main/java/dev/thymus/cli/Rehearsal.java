package dev.thymus.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Goes through what a start does, so that the JVM can record it in its ahead-of-time cache. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("thymus");
    Path config = Files.writeString(folder.resolve("thymus.yaml"), "admin_listen: 127.0.0.1:0\n");
    String requests =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{}}\n{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/list\"}\n";
    Host host =
        new Host(
            Map.of("HOME", folder.toString()),
            new ByteArrayInputStream(requests.getBytes(StandardCharsets.UTF_8)),
            System.err,
            System.err,
            false);
    Main.run(List.of("audit", "--unknown"), host);
    Main.run(List.of("audit", "--config", config.toString()), host);
    Main.run(List.of("run", "--stdio", "--config", config.toString()), host);
    System.exit(0);
  }
}
