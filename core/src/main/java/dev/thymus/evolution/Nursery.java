package dev.thymus.evolution;

import dev.thymus.evolution.Candidate.Source;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Task;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The candidates that are not on trial yet, and a memory of those that have been. */
final class Nursery {
  private static final int MOST_HELD = 20;
  private static final int MOST_REMEMBERED = 200;
  private static final int DELETION_EVERY = 4;

  private final List<Candidate> queued = new ArrayList<>();
  private final Map<Long, Candidate> waiting = new LinkedHashMap<>();
  private final List<String> tried = new ArrayList<>();
  private long lastId;

  Nursery(Json saved) {
    saved.list("queued").forEach(each -> queued.add(Candidate.of(each)));
    saved.list("waiting").forEach(each -> waiting.put(each.whole("id", 0), Candidate.of(each)));
    saved.list("tried").forEach(each -> tried.add(each.plain()));
    lastId = saved.whole("last_id", 0);
  }

  void queue(Candidate candidate) {
    if (queued.size() >= MOST_HELD) {
      throw new RefusedException(MOST_HELD + " candidates are queued already.");
    } else if (queued.contains(candidate)) {
      throw new RefusedException("That candidate is queued already.");
    }
    queued.add(candidate);
  }

  /** Keeps it for a person, and returns its id. */
  long hold(Candidate candidate) {
    waiting.put(++lastId, candidate);
    return lastId;
  }

  /** Takes a waiting candidate. The id 0 means the only one. */
  Candidate release(long id) {
    Candidate candidate =
        waiting.remove(id == 0 && waiting.size() == 1 ? waiting.keySet().iterator().next() : id);
    if (candidate == null) {
      throw new RefusedException(
          waiting.isEmpty()
              ? "No candidate is waiting."
              : "The waiting candidates are " + waiting.keySet() + ".");
    }
    return candidate;
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  boolean hasQueued() {
    return !queued.isEmpty();
  }

  boolean isNew(Candidate candidate) {
    return !tried.contains(candidate.key());
  }

  void remember(Candidate candidate) {
    tried.add(candidate.key());
    if (tried.size() > MOST_REMEMBERED) {
      tried.removeFirst();
    }
  }

  /** After drift, what failed before may work. */
  void forget() {
    tried.clear();
  }

  /** The first queued candidate that still applies. */
  Optional<Candidate> nextQueued(Genes live) {
    queued.removeIf(candidate -> !candidate.suits(live));
    return queued.isEmpty() ? Optional.empty() : Optional.of(queued.removeFirst());
  }

  /** A library gene, or now and then a deletion, that changes this task's prompt. */
  Optional<Candidate> invent(Genes live, Task task, long trials) {
    Stream<Candidate> additions =
        Library.GENES.stream()
            .filter(gene -> task.uses(gene.kind()))
            .map(gene -> Candidate.adding(Source.LIBRARY, gene));
    Stream<Candidate> deletions =
        live.all().stream()
            .filter(gene -> task.uses(gene.kind()))
            .map(gene -> new Candidate(Source.DELETION, Genes.NONE, new Genes(List.of(gene))));
    return (trials % DELETION_EVERY == DELETION_EVERY - 1
            ? Stream.concat(deletions, additions)
            : Stream.concat(additions, deletions))
        .filter(candidate -> isNew(candidate) && candidate.suits(live))
        .findFirst();
  }

  JsonObject toJson() {
    return Json.object(
        "queued", queued.stream().map(Candidate::toJson).toList(),
        "waiting",
            waiting.entrySet().stream()
                .map(each -> each.getValue().toJson().with("id", each.getKey()))
                .toList());
  }

  JsonObject save() {
    return toJson().with("tried", tried).with("last_id", lastId);
  }
}
