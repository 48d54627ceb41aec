package dev.thymus.runner;

import dev.thymus.approval.Allowances;
import dev.thymus.audit.AuditTrail;
import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Allowance;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.checkpoint.Snapshot;
import dev.thymus.flow.Exposure;
import dev.thymus.flow.Memory;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.RateLimit;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of conversations, as the checkpoint sees it. The shared conversation sees the taint of
 * all the principal's live ones and they all see its taint, so leaving a name out clears nothing.
 * Used only inside the store's transactions.
 */
public final class Conversations implements Store.Cache {
  private static final long CACHE_BYTES = 24 << 20;

  /**
   * Far more than a small one holds, since thousands of one-turn conversations are not worth
   * keeping.
   */
  private static final long BYTES_EACH = 12 << 10;

  private static final long COARSEST_TICK_MILLIS = 30_000;

  private final AuditTrail audit;
  private final Allowances allowances;
  private final Map<String, PrincipalState> principals = new HashMap<>();
  private final Set<PrincipalState> unsaved = new HashSet<>();
  private final Map<Key, Cached> cache = new LinkedHashMap<>(16, 0.75f, true);
  private long cachedBytes;
  private long epoch;

  private record Key(String principal, String name) {}

  private static final class Cached {
    Conversation row;
    MarkLog marks;
    long loadedAt;
    long bytes;

    Cached(Conversation row, long epoch) {
      this.row = row;
      marks = new MarkLog(row.principal(), row.name());
      loadedAt = epoch;
    }
  }

  Conversations(Store store, AuditTrail audit, Allowances allowances) {
    this.audit = audit;
    this.allowances = allowances;
    store.register(this);
  }

  /** Clears what the conversation has read and met. Only a person, or time, may cause this. */
  public void reset(Sql sql, String principal, String name, String by, String reason, Instant now) {
    Cached cached = load(sql, principal, name);
    cached.row =
        new Conversation(
            principal, name, cached.row.lastCall(), cached.row.resets() + 1, Exposure.NONE);
    cached.row.save(sql);
    cached.marks = new MarkLog(principal, name);
    sql.update("DELETE FROM marks WHERE principal = ? AND conversation = ?", principal, name);
    principal(sql, principal).exposed = null;
    audit.append(sql, Entry.act(now, by, "reset", principal, name, reason, JsonObject.EMPTY));
  }

  /** The conversation whose taint this one has or sees, or null. */
  public @Nullable Conversation taintSource(
      Sql sql, String principal, String name, Instant now, Duration idle) {
    return new View(sql, principal, name, now, idle).taintSource();
  }

  /** The conversation as it stands, for a decision that will not be kept. */
  Snapshot peek(Sql sql, Origin origin, Instant now, Duration idle) {
    return new View(sql, origin.principal().name(), origin.conversation(), now, idle);
  }

  /** Opens the conversation for one event. */
  View open(Sql sql, Origin origin, Instant now, Duration idle) {
    View view = new View(sql, origin.principal().name(), origin.conversation(), now, idle);
    view.noteCall(now);
    return view;
  }

  @Override
  public void beforeCommit(Sql sql) {
    unsaved.forEach(principal -> principal.save(sql));
    unsaved.clear();
    for (Iterator<Cached> oldest = cache.values().iterator();
        cachedBytes > CACHE_BYTES && cache.size() > 2;
        oldest.remove()) {
      cachedBytes -= oldest.next().bytes;
    }
  }

  @Override
  public void othersWrote() {
    epoch++;
  }

  @Override
  public void rolledBack() {
    principals.clear();
    unsaved.clear();
    cache.clear();
    cachedBytes = 0;
  }

  private PrincipalState principal(Sql sql, String name) {
    return principals.computeIfAbsent(name, PrincipalState::new).refresh(sql, epoch);
  }

  private Cached load(Sql sql, String principal, String name) {
    Cached cached =
        cache.computeIfAbsent(
            new Key(principal, name),
            _ -> new Cached(Conversation.load(sql, principal, name), epoch));
    if (cached.loadedAt != epoch) {
      Conversation row = Conversation.load(sql, principal, name);
      cached.marks =
          row.resets() == cached.row.resets() ? cached.marks : new MarkLog(principal, name);
      cached.row = row;
      cached.loadedAt = epoch;
    }
    weigh(cached);
    return cached;
  }

  private void weigh(Cached cached) {
    long bytes = BYTES_EACH + cached.marks.weight();
    cachedBytes += bytes - cached.bytes;
    cached.bytes = bytes;
  }

  /** One conversation for the length of one decision. */
  final class View implements Snapshot {
    private final Sql sql;
    private final PrincipalState principal;
    private final Cached own;
    private final Cached shared;
    private final long now;
    private final long idle;

    /**
     * Times are written this coarsely, so that a busy conversation's row is not rewritten for every
     * call.
     */
    private final long tick;

    private View(Sql sql, String principalName, String name, Instant now, Duration idle) {
      this.sql = sql;
      this.now = now.toEpochMilli();
      this.idle = idle.toMillis();
      tick = Math.min(COARSEST_TICK_MILLIS, this.idle / 20);
      principal = principal(sql, principalName);
      own = load(sql, principalName, name);
      shared =
          Origin.isShared(name) ? own : load(sql, principalName, Origin.sharedOf(principalName));
    }

    private void noteCall(Instant time) {
      if (now - principal.lastCall > idle + tick && !shared.row.exposure().equals(Exposure.NONE)) {
        reset(
            sql,
            principal.name,
            shared.row.name(),
            "thymus",
            "The shared conversation had no call for shared_taint_idle_hours.",
            time);
      }
      if (now - principal.lastCall > tick) {
        principal.lastCall = now;
        unsaved.add(principal);
      }
      if (now - own.row.lastCall() > tick) {
        save(own.row.exposure());
      }
    }

    /** Whether keeping the outcome needs an audit record to point at. */
    boolean isChangedBy(Outcome outcome) {
      return outcome.conversationMarks().size() > 0
          || outcome.principalMarks().size() > 0
          || !own.row.exposure().and(outcome.exposure()).equals(own.row.exposure());
    }

    /** Whether this is the outcome that first taints the conversation itself. */
    boolean isTaintedBy(Outcome outcome) {
      return outcome.exposure().tainted() && !own.row.exposure().tainted();
    }

    void keep(Outcome outcome, long record) {
      if (outcome.usage() != null) {
        principal.usage = outcome.usage();
        unsaved.add(principal);
      }
      Exposure exposure = own.row.exposure().and(outcome.exposure().at(record));
      if (!exposure.equals(own.row.exposure())) {
        save(exposure);
      }
      own.marks.append(sql, epoch, outcome.conversationMarks(), record);
      principal.marks.append(sql, epoch, outcome.principalMarks(), record);
      weigh(own);
    }

    @Nullable Conversation taintSource() {
      return own.row.exposure().tainted() ? own.row : taintedNeighbour();
    }

    /** Another conversation whose taint this one sees, and would still see after a reset. */
    @Nullable Conversation taintedNeighbour() {
      return others().stream().filter(row -> row.exposure().tainted()).findFirst().orElse(null);
    }

    @Override
    public Exposure exposure() {
      Exposure exposure = own.row.exposure();
      for (Conversation other : others()) {
        exposure = exposure.and(other.exposure());
      }
      return exposure;
    }

    @Override
    public Memory conversationMemory() {
      return own.marks.memory(sql, epoch);
    }

    @Override
    public Memory principalMemory() {
      return principal.marks.memory(sql, epoch);
    }

    @Override
    public RateLimit.Usage usage() {
      return principal.usage;
    }

    @Override
    public Set<Allowance> allowances() {
      return allowances.of(sql, principal.name);
    }

    private List<Conversation> others() {
      if (!Origin.isShared(own.row.name())) {
        return List.of(shared.row);
      }
      if (principal.exposed == null || now - principal.exposedAt > tick) {
        principal.exposed =
            Stream.of("taint_record", "private_record")
                .flatMap(
                    column ->
                        Conversation.liveWith(sql, column, principal.name, now - idle - tick)
                            .stream())
                .toList();
        principal.exposedAt = now;
      }
      return principal.exposed;
    }

    private void save(Exposure exposure) {
      own.row = new Conversation(principal.name, own.row.name(), now, own.row.resets(), exposure);
      own.row.save(sql);
      principal.exposed = null;
    }
  }
}
