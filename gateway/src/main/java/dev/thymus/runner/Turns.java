package dev.thymus.runner;

import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Exposure;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.store.Sql;
import dev.thymus.store.Tokens;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes the turns of conversations with models through the checkpoint: finds a request's
 * conversation, judges what is new in it, and records the reply. Call it on the event loop. Its
 * futures fail when the store does.
 */
public final class Turns {
  public static final String DOOR = "llm";

  private static final int INLINE_CHARACTERS = 32 << 10;
  private static final int MOST_CACHED_DEFINITIONS = 2000;

  private final Runner runner;
  private final Ledger ledger;
  private final TurnLog log;
  private volatile PinnedTools pinned = PinnedTools.NONE;
  private volatile @Nullable Scanned scanned;

  /**
   * What a client asks of a model.
   *
   * @param named the conversation's name, if the client's harness gave one
   * @param previous the response that it goes on from, where the provider holds the history
   * @param tools those that the client defines
   * @param networked the tools with network access that the provider would run itself
   * @param searches whether the model searches the web by itself
   * @param context what each of its records says of it
   * @param counting whether the provider will only count it, so that it changes no state
   */
  public record Request(
      Principal principal,
      @Nullable String named,
      History history,
      @Nullable Stored previous,
      List<Tool> tools,
      List<String> networked,
      boolean searches,
      JsonObject context,
      boolean counting) {}

  /** A response that a provider holds, and the door's notes on it. */
  public record Stored(String conversation, String root, Json notes) {
    static final String USER = "user";
  }

  /**
   * A request that has been judged and recorded.
   *
   * @param root the conversation that this one first branched from, or itself
   * @param verdict on what is new in it; one that denies keeps it from the model
   * @param edits by the place of their passages
   * @param withheld the names of the tools whose definitions the model may not see
   * @param flagged the new text that reads like an injection, or ""
   * @param tools gives a tool as the policy knows it, by the client's name for it
   */
  public record Begun(
      Request request,
      Origin origin,
      String root,
      Verdict verdict,
      Map<Integer, Edit> edits,
      Set<String> withheld,
      String flagged,
      Function<String, Tool> tools) {
    public boolean refused() {
      return verdict.decision() != Decision.ALLOW;
    }

    /** The event for a call that the model emits. */
    public Event.Call call(String name, JsonObject arguments) {
      return new Event.Call(
          origin.principal(),
          tools.apply(name),
          arguments,
          JsonObject.EMPTY,
          Event.Call.Part.FIRST,
          withheld.contains(name));
    }
  }

  /**
   * How a turn ended.
   *
   * @param text the start of what the client was given
   * @param calls those that it was given
   * @param answered whether that was the model's whole reply
   * @param responseId the id by which a later request may go on from it, or ""
   */
  public record Ending(
      Verdict verdict,
      JsonObject detail,
      String text,
      List<ToolUse> calls,
      boolean answered,
      String responseId,
      JsonObject notes) {}

  /** A definition's digest, and why it is withheld or "". */
  record Definition(String digest, String poison) {}

  /** What was read of a request outside the transaction, from some passage on. */
  record Readings(
      PinnedTools pinned,
      Function<String, Tool> tools,
      Map<Integer, Reader.Read> passages,
      List<Definition> definitions) {}

  private record Scanned(Checkpoint by, Map<Tool, Definition> definitions) {}

  public Turns(Runner runner) {
    this.runner = runner;
    ledger = runner.ledger();
    log = new TurnLog(ledger.store().key());
  }

  /** Empty unless this principal was given the response through Thymus. */
  public Future<Optional<Stored>> recall(Principal principal, String responseId) {
    return ledger.store().submit(sql -> log.response(sql, principal.name(), responseId));
  }

  public Future<Begun> begin(Request request) {
    // Names rise with time, so that their rows are appended.
    String name =
        DOOR
            + "-"
            + Long.toString(ledger.clock().millis(), 36)
            + Long.toString(ThreadLocalRandom.current().nextLong(1L << 42, 1L << 46), 36);
    return begin(request, name, request.previous() == null ? request.history().replyEnd : 0);
  }

  /** Records the reply, and expects its calls at the MCP proxy. */
  public Future<Boolean> end(Begun begun, Ending ending, Rider rider) {
    List<Event.Call> expected = new ArrayList<>(0);
    for (ToolUse use : ending.calls()) {
      JsonObject arguments = use.arguments();
      if (arguments != null && !begun.tools().apply(use.name()).upstream().isEmpty()) {
        expected.add(begun.call(use.name(), arguments));
      }
    }
    String cue = ending.answered() ? History.cue(ending.calls(), ending.text()) : "";
    Policy policy = runner.checkpoint().policy();
    boolean mayHoldSecrets = policy.observe() || !policy.exceptions().isEmpty();
    JsonObject detail =
        Details.clipped(
            begun.request().context().withAll(ending.detail()),
            mayHoldSecrets ? runner.checkpoint().withoutSecrets(ending.text()) : ending.text(),
            runner.config().storage().recordedBytes());
    var idle = runner.config().sharedTaintIdle();
    return ledger
        .store()
        .change(
            sql -> {
              Instant now = ledger.clock().instant();
              Origin origin = begun.origin();
              Exposure exposure = ledger.conversations().open(sql, origin, now, idle).exposure();
              if (!begun.refused()) {
                record(
                    sql,
                    origin,
                    "reply",
                    "",
                    ending.verdict(),
                    detail.with("tainted", exposure.tainted()));
              }
              if (begun.request().previous() == null) {
                TurnLog.add(sql, begun, cue, exposure, now.toEpochMilli());
              }
              if (!ending.responseId().isEmpty()) {
                String user = begun.request().history().user;
                JsonObject notes = ending.notes().with(Stored.USER, user.isEmpty() ? null : user);
                log.addResponse(sql, begun, ending.responseId(), notes, now.toEpochMilli());
              }
              expected.forEach(call -> ledger.sightings().add(sql, origin, call, now));
              rider.write(sql, ending.verdict(), exposure.tainted());
            });
  }

  long record(Sql sql, Origin origin, String event, String tool, Verdict verdict, Json detail) {
    return ledger
        .audit()
        .append(
            sql,
            new Entry(
                ledger.clock().instant(),
                origin.principal().name(),
                origin.conversation(),
                origin.door(),
                event,
                tool,
                verdict.decision().word(),
                verdict.rule(),
                verdict.reason(),
                detail.toBytes()));
  }

  /** Guesses that what follows the last reply is new, and reads again if the store knows better. */
  private Future<Begun> begin(Request request, String name, int from) {
    long size = 0;
    for (Passage passage : request.history().passages.subList(from, request.history().size())) {
      for (String text : passage.isJudged() ? passage.texts() : List.<String>of()) {
        size += text.length() + 100;
      }
    }
    Future<Readings> read =
        size > INLINE_CHARACTERS
            ? runner.reader().onWorker(() -> read(request, from))
            : Future.succeededFuture().map(_ -> read(request, from));
    var config = runner.config();
    return read.compose(
            readings ->
                ledger
                    .store()
                    .submit(
                        sql -> {
                          if (!request.tools().isEmpty()) {
                            pinned = pinned.refreshed(sql);
                          }
                          return readings.pinned().stamp().equals(pinned.stamp())
                              ? new Opening(this, log, ledger, config, sql, request, readings)
                                  .open(name, from)
                              : Optional.<Begun>empty();
                        }))
        .compose(
            begun -> begun.map(Future::succeededFuture).orElseGet(() -> begin(request, name, 0)));
  }

  private Readings read(Request request, int from) {
    PinnedTools offered = pinned;
    Function<String, Tool> tools =
        name -> {
          Tool declared =
              request.tools().stream()
                  .filter(tool -> tool.name().equals(name))
                  .findAny()
                  .orElseGet(() -> Tool.named(name));
          return Optional.ofNullable(offered.find(declared)).orElse(declared);
        };
    Map<Integer, Reader.Read> passages = new HashMap<>();
    for (int i = from; i < request.history().size(); i++) {
      Passage passage = request.history().passages.get(i);
      if (passage.isJudged()) {
        passages.put(i, runner.reader().readNow(passage.event(request.principal(), tools)));
      }
    }
    return new Readings(
        offered, tools, passages, request.tools().stream().map(this::scan).toList());
  }

  /** Clients send every definition on every turn. */
  private Definition scan(Tool tool) {
    Checkpoint checkpoint = runner.checkpoint();
    Scanned known = scanned;
    if (known == null
        || !known.by().equals(checkpoint)
        || known.definitions().size() > MOST_CACHED_DEFINITIONS) {
      known = new Scanned(checkpoint, new ConcurrentHashMap<>());
      scanned = known;
    }
    return known
        .definitions()
        .computeIfAbsent(
            tool,
            _ ->
                new Definition(
                    Tokens.sha256(Json.array(tool.name(), tool.definition()).toBytes()),
                    checkpoint.poisonIn(tool, ledger.clock().instant())));
  }
}
