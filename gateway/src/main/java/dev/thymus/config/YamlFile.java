package dev.thymus.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Opens a YAML file as a {@link Setting}. */
final class YamlFile {
  private static final int LARGEST_BYTES = 8 << 20;

  private YamlFile() {}

  static Setting read(Path file, UnaryOperator<String> expand) {
    try (InputStream in = Files.newInputStream(file)) {
      return parse(in.readNBytes(LARGEST_BYTES + 1), file.toString(), expand);
    } catch (NoSuchFileException e) {
      throw new UsageException(file + ": there is no such file", e);
    } catch (IOException e) {
      throw new UsageException(file + ": cannot be read: " + e, e);
    }
  }

  static Setting parse(byte[] bytes, String name, UnaryOperator<String> expand) {
    if (bytes.length > LARGEST_BYTES) {
      throw new UsageException(name + ": the file is larger than the limit of 8 MB");
    }
    LoadSettings settings =
        LoadSettings.builder().setSchema(new CoreSchema()).setCodePointLimit(LARGEST_BYTES).build();
    try {
      List<Setting> documents = new ArrayList<>();
      new Compose(settings)
          .composeAllFromInputStream(new ByteArrayInputStream(bytes))
          .forEach(node -> documents.add(new Setting(name, "", node, expand)));
      documents.removeIf(Setting::absent);
      if (documents.size() > 1) {
        throw documents
            .get(1)
            .error("a second YAML document starts here; remove the --- line above it");
      }
      return documents.isEmpty() ? new Setting(name, "", null, expand) : documents.getFirst();
    } catch (MarkedYamlEngineException e) {
      String line = e.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse("");
      String context =
          e.getContextMark()
              .map(mark -> " (" + e.getContext() + " on line " + (mark.getLine() + 1) + ")")
              .orElse("");
      throw new UsageException(name + line + ": not valid YAML: " + e.getProblem() + context, e);
    } catch (YamlEngineException e) {
      String cause =
          e.getCause() instanceof CharacterCodingException
              ? "the file is not UTF-8; save it as UTF-8"
              : "not valid YAML: " + e.getMessage();
      throw new UsageException(name + ": " + cause, e);
    } catch (StackOverflowError e) {
      throw new UsageException(name + ": the file is nested too deeply", e);
    }
  }
}
