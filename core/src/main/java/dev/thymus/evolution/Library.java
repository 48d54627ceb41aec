package dev.thymus.evolution;

import dev.thymus.genome.Gene;
import java.util.List;

/** The built-in genes, in the order in which they are tried. */
public final class Library {
  public static final List<Gene> GENES =
      Table.read("genes.txt").stream()
          .map(line -> new Gene(Gene.Kind.named(line.getKey()).orElseThrow(), line.getValue()))
          .toList();

  private Library() {}
}
