package dev.thymus.mcp.upstream;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that no child outlives Thymus, even when Thymus is killed outright. A small shell
 * holds the children's ids, and ends their process groups when its input closes, as it does when we
 * die. Thread-safe.
 */
final class Reaper {
  private static final Path SHELL = Path.of("/bin/sh");
  private static final String SCRIPT =
      """
      signal() { for id in $2; do kill -s "$1" -- "-$id" || { pkill "-$1" -P "$id"; kill -s "$1" "$id"; }; done; }
      while read -r verb ids; do
        case $verb in hold) held=$ids ;; end) kill -s KILL -- "-$ids" ;; esac
      done
      [ -z "$held" ] || { signal TERM "$held"; sleep 1; signal KILL "$held"; }
      """;

  private final List<String> newSession =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(path -> Files.isExecutable(Path.of(path)))
          .limit(1)
          .toList();
  private final Set<Long> held = new LinkedHashSet<>();
  private @Nullable OutputStream orders;

  /** Starts a child in a process group of its own, where the system can. */
  synchronized Process start(ProcessBuilder builder) throws IOException {
    if (orders == null && Files.isExecutable(SHELL)) {
      ProcessBuilder shell =
          new ProcessBuilder(inOwnGroup(List.of(SHELL.toString(), "-c", SCRIPT, "thymus-reaper")));
      shell.environment().clear();
      orders =
          shell
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start()
              .getOutputStream();
    }
    Process child = builder.command(inOwnGroup(builder.command())).start();
    held.add(child.pid());
    tell("");
    return child;
  }

  /** Kills whatever is left of a child's group, such as a server whose wrapper has exited. */
  synchronized void finish(Process child) {
    held.remove(child.pid());
    tell("end " + child.pid() + "\n");
  }

  private List<String> inOwnGroup(List<String> command) {
    List<String> words = new ArrayList<>(newSession);
    words.addAll(command);
    return words;
  }

  private void tell(String order) {
    try {
      if (orders != null) {
        orders.write(
            (order
                    + "hold "
                    + held.stream().map(String::valueOf).collect(Collectors.joining(" "))
                    + "\n")
                .getBytes(StandardCharsets.US_ASCII));
        orders.flush();
      }
    } catch (IOException _) {
      orders = null; // Someone killed it. The next child brings a new one.
    }
  }
}
