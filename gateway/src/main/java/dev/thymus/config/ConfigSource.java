package dev.thymus.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the configuration comes from, so that it can be read again.
 *
 * @param file the file, or null when the starter's policy applies
 * @param gsepForm whether Thymus was started in gsep-mcp's way, which has its own default port
 */
public record ConfigSource(@Nullable Path file, Map<String, String> environment, boolean gsepForm) {
  public static final String FILE_NAME = "thymus.yaml";

  /** Where the starter file differs from the defaults, apart from its example principal. */
  private static final String STARTER_POLICY = "policy: {block_sinks_when_tainted: unless_vouched}";

  /**
   * Finds the file.
   *
   * @param named the value of {@code --config}, if given
   * @param searchHere false where a cloned repository could supply the policy
   */
  public static ConfigSource find(
      @Nullable Path named, boolean searchHere, Map<String, String> environment) {
    List<Path> candidates = new ArrayList<>();
    if (searchHere) {
      candidates.addAll(List.of(Path.of(FILE_NAME), Path.of("steiner.yaml")));
    }
    candidates.add(ConfigReader.defaultDataFolder(environment).resolve(FILE_NAME));
    Path file =
        named != null ? named : candidates.stream().filter(Files::exists).findFirst().orElse(null);
    return new ConfigSource(file, environment, false);
  }

  public ConfigSource inGsepForm() {
    return new ConfigSource(file, environment, true);
  }

  /** Reads and checks it, or throws {@link UsageException}. */
  public Config load() {
    Variables variables = new Variables(environment);
    return new ConfigReader(
            this,
            file == null
                ? YamlFile.parse(
                    STARTER_POLICY.getBytes(StandardCharsets.UTF_8), "the starter", variables)
                : YamlFile.read(file, variables))
        .read();
  }

  /** Whether the file says nothing, as it may for a moment while it is being saved. */
  boolean isBlank() {
    return file != null && YamlFile.read(file, new Variables(environment)).absent();
  }

  /** The commented file that {@code init} writes. */
  public static byte[] starter() {
    try (InputStream in =
        Objects.requireNonNull(ConfigSource.class.getResourceAsStream("starter.yaml"))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
