package dev.thymus.genome;

import dev.thymus.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** C1: the genes of one version. They are kept in one order, so that equal sets are equal. */
public record Genes(List<Gene> all) {
  public static final Genes NONE = new Genes(List.of());
  public static final int MOST_TOKENS = 600;

  public Genes {
    all =
        all.stream()
            .distinct()
            .sorted(Comparator.comparing(Gene::kind).thenComparing(Gene::text))
            .toList();
  }

  /** Reads what {@link #toJson} wrote. */
  public static Genes of(List<Json> genes) {
    return new Genes(genes.stream().flatMap(gene -> Gene.of(gene).stream()).toList());
  }

  public Genes plus(Genes more) {
    return new Genes(Stream.concat(all.stream(), more.all.stream()).toList());
  }

  public Genes minus(Genes fewer) {
    return new Genes(all.stream().filter(gene -> !fewer.all.contains(gene)).toList());
  }

  /** Whether all fit in a prompt at once, as they must for a task of no known type. */
  public boolean fit() {
    return all.stream().mapToInt(Gene::tokens).sum() <= MOST_TOKENS;
  }

  public List<String> linesFor(Task task) {
    return all.stream().filter(gene -> task.uses(gene.kind())).map(Gene::text).toList();
  }

  public Json toJson() {
    return Json.of(all.stream().map(Gene::toJson).toList());
  }
}
