package dev.thymus.config;

import dev.thymus.log.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notices when the configuration file changes. One thread uses it at a time. */
public final class ConfigWatch {
  private final ConfigSource source;
  private final Config first;
  private final Log log;
  private String loaded;
  private String lastSeen;

  public ConfigWatch(ConfigSource source, Config first, Log log) {
    this.source = source;
    this.first = first;
    this.log = log;
    loaded = stamp(source.file());
    lastSeen = loaded;
  }

  /**
   * The new configuration, once the file has stopped changing: half a file may be a valid, laxer
   * policy.
   */
  public Optional<Config> changed() {
    String now = stamp(source.file());
    boolean settled = now.equals(lastSeen);
    lastSeen = now;
    if (!settled || now.equals(loaded)) {
      return Optional.empty();
    }
    loaded = now;
    try {
      if (source.isBlank()) {
        throw new UsageException(source.file() + ": the file is empty");
      }
      Config config = source.load();
      if (!config.storage().equals(first.storage()) || !config.serving().equals(first.serving())) {
        log.warn(
            "changes to addresses, hosts, size limits and the data folder take effect at the next start");
      }
      return Optional.of(config.runningAs(first));
    } catch (UsageException e) {
      log.warn(
          "the old policy stays in force, because the changed file cannot be used: "
              + e.getMessage());
      return Optional.empty();
    }
  }

  private static String stamp(@Nullable Path file) {
    try {
      BasicFileAttributes attributes =
          file == null ? null : Files.readAttributes(file, BasicFileAttributes.class);
      return attributes == null
          ? ""
          : attributes.size() + " " + attributes.lastModifiedTime() + " " + attributes.fileKey();
    } catch (IOException e) {
      return "missing";
    }
  }
}
