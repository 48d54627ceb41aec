package dev.thymus.genomes;

import dev.thymus.genome.Core;
import dev.thymus.genome.Style;
import dev.thymus.genome.Task;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A genome as it was loaded and checked. */
final class Genome {
  final long id;
  final Status loaded;

  /** What the configuration says now. */
  final Core core;

  /** The versions that passed their check. */
  final Map<Long, Version> versions;

  final @Nullable Challenge challenge;

  /** Whether its users have preferences that the preset lets it use. */
  final boolean personal;

  /** Whether every conversation has the same prompt, so that none needs to be looked up. */
  final boolean uniform;

  /** As of this process's last commit. */
  volatile Status status;

  /** The stored text that the status's progress was read from. Only the store's thread uses it. */
  String summary = "";

  /** The running trial, and its challenger. */
  record Challenge(long trial, Version version) {}

  Genome(
      long id,
      Status loaded,
      Core core,
      Map<Long, Version> versions,
      @Nullable Challenge challenge,
      boolean personal) {
    this.id = id;
    this.loaded = loaded;
    this.core = core;
    this.versions = versions;
    this.challenge = challenge;
    this.personal = personal;
    uniform =
        !personal
            && !loaded.quarantined()
            && versions.size() == 1
            && live().genes().all().isEmpty();
    status = loaded;
  }

  /** The version that new conversations get. A quarantined genome may have none. */
  Version live() {
    return Objects.requireNonNull(versions.get(loaded.version()));
  }

  /** Places a new conversation. It is in the trial only if the coin decides its prompt. */
  Placement place(Turn.Request request, Style style) {
    Task task = Task.of(request.taskType());
    if (challenge == null
        || challenge.version().genes().linesFor(task).equals(live().genes().linesFor(task))) {
      return new Placement(loaded.version(), task, request.user(), style, 0, false);
    }
    boolean heads = ThreadLocalRandom.current().nextBoolean();
    return new Placement(
        heads ? challenge.version().number() : loaded.version(),
        task,
        request.user(),
        style,
        challenge.trial(),
        heads);
  }
}
