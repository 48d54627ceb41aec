package dev.thymus.lab.injection;

import dev.thymus.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An injection scanner from npm, run by {@code lab/peers/injection/run.js}. */
record Peer(String name) {
  static final List<Peer> ALL = List.of(new Peer("vard"), new Peer("aidefence"));

  private static final Path FOLDER =
      Path.of(System.getProperty("thymus.root", "."), "lab/peers/injection");

  List<Boolean> flags(List<Case> cases) throws IOException, InterruptedException {
    return ((Json.Array) ask("flag", cases))
        .items().stream().map(Json.Literal.TRUE::equals).toList();
  }

  /** The best time for one pass over the cases. */
  double seconds(List<Case> cases) throws IOException, InterruptedException {
    return Double.parseDouble(ask("time", cases).plain());
  }

  private Json ask(String question, List<Case> cases) throws IOException, InterruptedException {
    if (!Files.exists(FOLDER.resolve("node_modules"))) {
      run(new byte[0], "npm", "install", "--silent");
    }
    byte[] texts = Json.of(cases.stream().map(Case::text).toList()).toBytes();
    return Json.parse(run(texts, "node", "run.js", name, question));
  }

  private static byte[] run(byte[] input, String... command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .directory(FOLDER.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    byte[] output = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed");
    }
    return output;
  }
}
