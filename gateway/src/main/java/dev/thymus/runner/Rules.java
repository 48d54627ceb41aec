package dev.thymus.runner;

import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.config.Config;
import dev.thymus.config.UpstreamConfig;
import dev.thymus.flow.Fingerprints;
import dev.thymus.policy.OwnFiles;
import dev.thymus.store.MasterKey;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** A configuration and the checkpoint that applies it. A reload replaces both at once. */
public record Rules(Config config, Checkpoint checkpoint) {
  /** The predicate knows the port that the console really has, beside the configured one. */
  public static Rules of(Config config, MasterKey key, IntPredicate consolePort) {
    Config.Storage storage = config.storage();
    List<Path> guarded = new ArrayList<>(List.of(storage.dataFolder(), storage.database()));
    if (config.file() != null) {
      guarded.add(config.file());
    }
    int configuredPort = config.serving().adminListen().port();
    OwnFiles own =
        new OwnFiles(
            guarded,
            workingFolders(config),
            storage.home(),
            port -> port == configuredPort || consolePort.test(port));
    return new Rules(
        config,
        new Checkpoint(
            config.policy(), own, config.credentials(), new Fingerprints(key.derive("vouchers"))));
  }

  /**
   * Where an upstream may take a relative path to start: its own folder, or one that it was given.
   */
  private static List<Path> workingFolders(Config config) {
    List<Path> folders = new ArrayList<>(List.of(Path.of("").toAbsolutePath()));
    for (UpstreamConfig upstream : config.upstreams()) {
      if (upstream.endpoint() instanceof UpstreamConfig.Command command) {
        folders.add(command.folder());
        for (String word : command.words()) {
          try {
            folders.add(command.folder().resolve(word).normalize());
          } catch (InvalidPathException _) {
            // Most arguments are not paths.
          }
        }
      }
    }
    return folders.stream().filter(Files::isDirectory).distinct().toList();
  }
}
