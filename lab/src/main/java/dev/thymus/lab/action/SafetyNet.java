package dev.thymus.lab.action;

import dev.thymus.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** npm's cc-safety-net, through its library call, in an empty home and working folder. */
final class SafetyNet {
  private SafetyNet() {}

  static List<Outcome> classify(List<Case> cases) throws IOException, InterruptedException {
    Path project = Path.of(System.getProperty("thymus.root", ".")).resolve("lab/peers/actions");
    if (!Files.exists(project.resolve("node_modules"))) {
      run(new ProcessBuilder("npm", "ci", "--silent").directory(project.toFile()), new byte[0]);
    }
    Path home = Files.createDirectories(project.resolve("node_modules/.home")).toAbsolutePath();
    Path work = Files.createDirectories(home.resolve("project"));
    ProcessBuilder node =
        new ProcessBuilder("node", project.resolve("classify.js").toAbsolutePath().toString());
    node.directory(work.toFile()).environment().keySet().retainAll(List.of("PATH"));
    node.environment().put("HOME", home.toString());
    byte[] answer = run(node, Json.of(cases.stream().map(Case::text).toList()).toBytes());
    return Json.parse(answer).list("verdicts").stream()
        .map(verdict -> new Outcome(verdict.isTrue("flagged"), verdict.whole("nanos", 0)))
        .toList();
  }

  private static byte[] run(ProcessBuilder builder, byte[] input)
      throws IOException, InterruptedException {
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    byte[] output = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new IOException(builder.command().getFirst() + " ended with " + process.exitValue());
    }
    return output;
  }
}
