package dev.thymus.genomes;

import dev.thymus.config.GenomeConfig;
import dev.thymus.genome.Fitness;
import dev.thymus.genome.Style;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rider;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each turn its prompt, and records it. Call it on the event loop, but for the methods that
 * take part in a transaction. What it keeps in memory is only a copy, so eviction loses nothing.
 */
public final class Genomes {
  private static final int MOST_CONVERSATIONS = 10_000;
  private static final int ID_COUNTER_BITS = 20;

  private final Ledger ledger;
  private final Supplier<GenomeConfig> config;
  private final Archive archive;
  private final Tallies tallies;
  private final SequencedMap<Key, Cached> cache = new LinkedHashMap<>(16, 0.75f, true);
  private final SequencedMap<Pinned, Pin> pins = new LinkedHashMap<>(16, 0.75f, true);
  private volatile String stamp = "";

  /** It starts at random, so that processes which share a store give different ids. */
  private long counter = ThreadLocalRandom.current().nextLong();

  private record Key(String principal, String name) {}

  private record Pinned(long genome, String conversation) {}

  private record Pin(Placement placement, String stamp) {}

  private record Cached(Genome genome, GenomeConfig config, String stamp, long used) {}

  private record Opened(Cached cached, @Nullable Turn turn) {}

  /** The review is called on the store's thread, when a genome is due for one. */
  public Genomes(Ledger ledger, Supplier<GenomeConfig> config, Consumer<Status> review) {
    tallies = new Tallies(review);
    this.ledger = ledger;
    this.config = config;
    archive = new Archive(ledger);
    ledger.store().register(tallies);
    ledger.store().watch(sql -> stamp = sql.meta(Archive.STAMP));
  }

  /**
   * Starts a turn that will be {@linkplain #record recorded}. It is complete at once when the
   * genome is in memory and either has one prompt for all or knows the conversation. It fails with
   * a {@link GenomeException}, or when the store does.
   */
  public Future<Turn> open(Turn.Request request) {
    return start(request, !request.standing());
  }

  /** As {@link #open}, but the conversation keeps its prompt even if no reply is ever recorded. */
  public Future<Turn> begin(Turn.Request request) {
    return start(request, false);
  }

  /**
   * Writes the turn as an interaction. Call it in the transaction of the reply's audit record. A
   * turn that names no user belongs to the one who began its conversation.
   */
  public void record(Sql sql, Turn turn, Turn.Measures measures) {
    long now = ledger.clock().millis();
    int added =
        sql.updateWithoutSync(
            """
            INSERT INTO interactions (id, time, genome, conversation, part, user_id, task_type, version,
            input_tokens, output_tokens, latency_ms, findings, tainted)
            VALUES (?1, ?2, ?3, ?4, ?5,
            coalesce(nullif(?6, ''), (SELECT user_id FROM courses WHERE genome = ?3 AND conversation = ?4 AND part = ?5), ''),
            ?7, ?8, ?9, ?10, ?11, ?12, ?13) ON CONFLICT DO NOTHING""",
            turn.id,
            now,
            turn.genome.id,
            turn.request.origin().conversation(),
            turn.part,
            turn.request.user(),
            turn.request.taskType(),
            turn.version.number(),
            measures.inputTokens(),
            measures.outputTokens(),
            measures.latencyMillis(),
            measures.findings(),
            measures.tainted());
    if (added == 1) {
      Courses.save(sql, turn, turn.id, measures.tainted(), now);
      if (turn.toolCalls.successes().count() > 0) {
        tallies.add(turn.genome, turn.toolCalls);
      }
      tallies.add(
          turn.genome,
          Fitness.ofInteraction(
              measures.inputTokens(),
              measures.outputTokens(),
              measures.latencyMillis(),
              measures.findings()));
    }
  }

  /** Counts a tool call toward the genome's task success. */
  public Future<?> recordToolCall(Turn turn, boolean worked) {
    return ledger.store().change(_ -> tallies.add(turn.genome, Fitness.ofToolCall(worked)));
  }

  /** {@link #record} for the runner. A negative figure means that it was not measured. */
  public Rider recording(Turn turn, long inputTokens, long outputTokens, long latencyMillis) {
    return (sql, verdict, tainted) ->
        record(
            sql,
            turn,
            new Turn.Measures(
                inputTokens, outputTokens, latencyMillis, verdict.rulings().size(), tainted));
  }

  /** How the genome stands in the store, with its genes and trial. Asking does not make one. */
  public Future<JsonObject> status(String principal, String name) {
    String sha256 = Archive.sha256(config.get().coreOf(principal, name));
    Status unused =
        new Status(principal, name, 0, sha256, "", Fitness.UNKNOWN, Status.progress("", 0), 0);
    return ledger
        .store()
        .submit(
            sql ->
                new Dossier(ledger)
                    .overview(sql, archive.check(sql, principal, name).orElse(unused)));
  }

  public Future<List<Status>> list(String principal) {
    return ledger.store().submit(sql -> Archive.list(sql, principal));
  }

  /** How many genomes are in memory. */
  public int cached() {
    evict(ledger.clock().millis());
    return cache.size();
  }

  private Future<Turn> start(Turn.Request request, boolean fromMemory) {
    try {
      request.check();
    } catch (GenomeException e) {
      return Future.failedFuture(e);
    }
    long now = ledger.clock().millis();
    // Ids rise with time, so that rows are appended.
    long id = now << ID_COUNTER_BITS | (counter++ & ((1 << ID_COUNTER_BITS) - 1));
    Key key = new Key(request.origin().principal().name(), request.genome());
    Cached known = current(key, now);
    Placement placement = known != null && fromMemory ? placementOf(known, request) : null;
    if (known != null && placement != null) {
      return Future.succeededFuture(new Turn(id, request, known.genome(), placement, 0));
    }
    GenomeConfig settings = config.get();
    return ledger
        .store()
        .submit(
            sql -> {
              Cached cached =
                  known != null && known.stamp().equals(sql.meta(Archive.STAMP))
                      ? known
                      : load(sql, key, settings, now);
              return new Opened(
                  cached,
                  cached.genome().loaded.quarantined()
                      ? null
                      : Courses.join(sql, id, request, cached.genome(), now));
            })
        .map(opened -> keep(key, opened, now));
  }

  private Cached load(Sql sql, Key key, GenomeConfig settings, long now) {
    Genome genome = archive.load(sql, key.principal(), key.name(), settings);
    return new Cached(genome, settings, sql.meta(Archive.STAMP), now);
  }

  private Turn keep(Key key, Opened opened, long now) {
    Turn turn = opened.turn();
    if (turn == null) {
      cache.remove(key);
      throw GenomeException.quarantined(opened.cached().genome().loaded);
    }
    cache.put(key, opened.cached());
    evict(now);
    if (!turn.request.standing() && !turn.genome.uniform) {
      pins.put(
          new Pinned(turn.genome.id, turn.request.origin().conversation()),
          new Pin(turn.placement, opened.cached().stamp()));
      if (pins.size() > MOST_CONVERSATIONS) {
        pins.pollFirstEntry();
      }
    }
    return turn;
  }

  private @Nullable Cached current(Key key, long now) {
    evict(now);
    return cache.computeIfPresent(
        key,
        (_, cached) ->
            cached.config().equals(config.get()) && cached.stamp().equals(stamp)
                ? new Cached(cached.genome(), cached.config(), cached.stamp(), now)
                : null);
  }

  private @Nullable Placement placementOf(Cached cached, Turn.Request request) {
    Genome genome = cached.genome();
    if (genome.uniform) {
      return genome.place(request, Style.NONE);
    }
    Pin pin = pins.get(new Pinned(genome.id, request.origin().conversation()));
    return pin != null
            && pin.stamp().equals(cached.stamp())
            && genome.versions.containsKey(pin.placement().version())
        ? pin.placement()
        : null;
  }

  private void evict(long now) {
    GenomeConfig limits = config.get();
    while (!cache.isEmpty()
        && (cache.size() > limits.cacheSize()
            || now - cache.firstEntry().getValue().used() > limits.cacheTime().toMillis())) {
      cache.pollFirstEntry();
    }
  }
}
