package dev.thymus.genomes;

import dev.thymus.genome.Core;
import dev.thymus.genome.Fitness;
import java.util.Map;
import java.util.Objects;

/** A genome as it was loaded and checked. */
final class Genome {
  final long id;
  final Status loaded;

  /** What the configuration says now. */
  final Core core;

  /** The versions that passed their check. */
  final Map<Long, Version> versions;

  /** As of this process's last commit. */
  volatile Fitness fitness;

  Genome(long id, Status loaded, Core core, Map<Long, Version> versions) {
    this.id = id;
    this.loaded = loaded;
    this.core = core;
    this.versions = versions;
    fitness = loaded.fitness();
  }

  /** The version that new conversations get. A quarantined genome may have none. */
  Version live() {
    return Objects.requireNonNull(versions.get(loaded.version()));
  }
}
