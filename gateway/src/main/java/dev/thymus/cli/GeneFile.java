package dev.thymus.cli;

import dev.thymus.config.UsageException;
import dev.thymus.evolution.RefusedException;
import dev.thymus.evolution.Vetting;
import dev.thymus.genome.Gene;
import dev.thymus.genome.Genes;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code genome export} printed, with each gene vetted. */
final class GeneFile {
  private static final int LARGEST = 64 << 10;

  private GeneFile() {}

  static Genes read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      Json exported = bytes.length > LARGEST ? JsonObject.EMPTY : Json.parse(bytes);
      List<Json> genes = exported.list("genes");
      if (!(exported.get("genes") instanceof Json.Array)) {
        throw new UsageException(file + " must be at most 64 KB, with a list \"genes\"");
      }
      for (int i = 0; i < genes.size(); i++) {
        try {
          Vetting.vet(
              Gene.of(genes.get(i))
                  .orElseThrow(
                      () -> new RefusedException("A gene needs a known kind and a text.")));
        } catch (RefusedException e) {
          throw new UsageException(file + ", gene " + (i + 1) + ": " + e.getMessage(), e);
        }
      }
      return Genes.of(genes);
    } catch (IOException | MalformedJsonException e) {
      throw new UsageException("cannot read " + file + ": " + e, e);
    }
  }
}
