package dev.thymus.lab.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts the programs that Thymus is compared with, from their folders under lab/peers. */
final class Peers {
  private final Path folder;

  Peers(Path root) {
    this.folder = root.resolve("lab/peers");
  }

  /** nginx as one process, passing everything to the upstream over kept-alive connections. */
  Service nginx(Path home, int port, URI upstream) throws IOException {
    String configuration =
        Files.readString(folder.resolve("proxy/nginx.conf"))
            .replace("{port}", Integer.toString(port))
            .replace("{upstream}", upstream.getAuthority());
    Path file = Files.writeString(home.resolve("nginx.conf"), configuration);
    return new Service(
        new ProcessBuilder("nginx", "-e", "stderr", "-p", home.toString(), "-c", file.toString()),
        home.resolve("log"));
  }

  /** The path of an npm package's program, which is installed on first use. */
  Path npmProgram(String group, String name) throws IOException, InterruptedException {
    Path project = folder.resolve(group);
    Path program = project.resolve("node_modules/.bin").resolve(name);
    if (!Files.exists(program)) {
      Service.output(new ProcessBuilder("npm", "ci", "--silent").directory(project.toFile()));
    }
    return program;
  }
}
