package dev.thymus.cli;

import dev.thymus.config.ConfigSource;
import dev.thymus.config.UsageException;
import dev.thymus.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(description = "Write a commented starter file. Never overwrites.")
record InitCommand(ThymusCommand top) implements Runnable {
  @Override
  public void run() {
    Path file = top.configFile == null ? Path.of(ConfigSource.FILE_NAME) : top.configFile;
    if (top.configFile == null && Files.exists(Path.of("steiner.yaml"))) {
      throw new UsageException(
          "steiner.yaml is here, and Thymus reads it as it is; a new thymus.yaml would hide it. Name another file with --config.");
    }
    try {
      // It will come to hold upstreams' credentials.
      Files.write(PrivateFiles.create(file.toAbsolutePath()), ConfigSource.starter());
    } catch (FileAlreadyExistsException e) {
      throw new UsageException(e.getFile() + " already exists, and was left as it is", e);
    } catch (IOException e) {
      throw new UsageException("cannot write " + file + ": " + e, e);
    }
    top.say(
        "Wrote "
            + file
            + ". Add your servers under upstreams, then: thymus keygen --name agent-a && thymus run");
  }
}
