package dev.thymus.runner;

import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.config.Config;
import dev.thymus.config.UpstreamConfig;
import dev.thymus.flow.Fingerprints;
import dev.thymus.policy.GuardedPaths;
import dev.thymus.policy.OwnFiles;
import dev.thymus.store.MasterKey;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A configuration and the checkpoint that applies it. A reload replaces both at once. */
public record Rules(Config config, Checkpoint checkpoint) {
  private static final Pattern SCRIPT = Pattern.compile(".*\\.(py|[cm]?[jt]s|jar|sh|rb|php)");

  /** The predicate knows the port that the console really has, beside the configured one. */
  public static Rules of(Config config, MasterKey key, IntPredicate consolePort) {
    Config.Storage storage = config.storage();
    List<Path> files =
        config.file() == null
            ? List.of(storage.database())
            : List.of(storage.database(), config.file());
    List<Path> served = servedFolders(config);
    // A data folder that was set to hold other things too is guarded file by file.
    boolean mixed =
        storage.home().startsWith(storage.dataFolder())
            || served.stream().anyMatch(folder -> folder.startsWith(storage.dataFolder()));
    List<Path> bases =
        Stream.of(
                served.stream(),
                commands(config).map(UpstreamConfig.Command::folder),
                Stream.of(Path.of("").toAbsolutePath()))
            .flatMap(folders -> folders)
            .distinct()
            .toList();
    int configuredPort = config.serving().adminListen().port();
    OwnFiles own =
        new OwnFiles(
            new GuardedPaths(mixed ? null : storage.dataFolder(), files, bases, storage.home()),
            new GuardedPaths(null, programs(config), bases, storage.home()),
            port -> port == configuredPort || consolePort.test(port));
    return new Rules(
        config,
        new Checkpoint(
            config.policy(), own, config.credentials(), new Fingerprints(key.derive("vouchers"))));
  }

  /** The folders that upstreams are given, where they may take relative paths to start. */
  private static List<Path> servedFolders(Config config) {
    return filesNamed(config)
        .filter(File::isDirectory)
        .map(File::toPath)
        .map(Path::normalize)
        .toList();
  }

  private static List<Path> programs(Config config) {
    return filesNamed(config)
        .filter(
            file ->
                file.isFile() && (file.canExecute() || SCRIPT.matcher(file.getName()).matches()))
        .map(File::toPath)
        .toList();
  }

  /** Each word of each upstream's command, taken as a path. */
  private static Stream<File> filesNamed(Config config) {
    return commands(config)
        .flatMap(
            command ->
                command.words().stream()
                    .filter(word -> !word.isEmpty())
                    .map(
                        word ->
                            new File(word).isAbsolute()
                                ? new File(word)
                                : new File(command.folder().toFile(), word)));
  }

  private static Stream<UpstreamConfig.Command> commands(Config config) {
    return config.upstreams().stream()
        .map(UpstreamConfig::endpoint)
        .filter(UpstreamConfig.Command.class::isInstance)
        .map(UpstreamConfig.Command.class::cast);
  }
}
