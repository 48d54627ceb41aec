package dev.thymus.runner;

import dev.thymus.checkpoint.Inspection;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.config.Config;
import dev.thymus.flow.Exposure;
import dev.thymus.flow.Marks;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Printable;
import dev.thymus.policy.Policy;
import dev.thymus.store.Sql;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The start of one turn, in one transaction.
 *
 * <p>A turn is continued once. Any other request with the same history, such as another customer's
 * or a regenerated one, gets a conversation of its own, through which that history is judged anew.
 */
final class Opening {
  private static final String PROVIDER_TOOL = "flow.provider_tool";

  private final Turns turns;
  private final TurnLog log;
  private final Ledger ledger;
  private final Config config;
  private final Sql sql;
  private final Turns.Request request;
  private final Turns.Readings readings;
  private final History history;
  private final String principal;
  private final Instant now;
  private final Map<String, Edit> edits = new HashMap<>();
  private final StringBuilder flagged = new StringBuilder(0);
  private final List<Ruling> rulings = new ArrayList<>(0);
  private Origin origin;
  private String root = "";

  private boolean recorded;

  Opening(
      Turns turns,
      TurnLog log,
      Ledger ledger,
      Config config,
      Sql sql,
      Turns.Request request,
      Turns.Readings readings) {
    this.turns = turns;
    this.log = log;
    this.ledger = ledger;
    this.config = config;
    this.sql = sql;
    this.request = request;
    this.readings = readings;
    history = request.history();
    principal = request.principal().name();
    now = ledger.clock().instant();
    origin = Origin.of(Turns.DOOR, request.principal(), request.named());
  }

  /**
   * Empty, with nothing changed, when passages before the first that was read must be judged too.
   *
   * @param name for a conversation that starts here
   */
  Optional<Turns.Begun> open(String name, int firstRead) {
    Turns.Stored previous = request.previous();
    TurnLog.Earlier earlier = previous == null ? TurnLog.find(sql, history) : null;
    boolean named = request.named() != null;
    boolean continues = earlier != null && (named || request.counting() || !earlier.taken());
    int judged = earlier != null && continues ? earlier.judged() : 0;
    for (int i = judged; i < firstRead; i++) {
      if (history.passages.get(i).isJudged()) {
        return Optional.empty();
      }
    }
    String parent =
        previous != null ? previous.conversation() : earlier != null ? earlier.conversation() : "";
    // An application may start all its customers from one stored response.
    Turns.Stored own =
        previous != null
                && (history.user.isEmpty()
                    || history.user.equals(previous.notes().text(Turns.Stored.USER)))
            ? previous
            : null;
    if (!named) {
      origin =
          new Origin(Turns.DOOR, request.principal(), own != null || continues ? parent : name);
    }
    root = own != null ? own.root() : earlier != null ? earlier.root() : origin.conversation();
    if (!root.equals(name)) {
      edits.putAll(log.edits(sql, principal, root));
    }
    if (!request.counting() && !parent.isEmpty()) {
      goOnFrom(parent, earlier);
    }
    judgePassages(judged);
    Set<String> withheld = judgeDefinitions();
    if (!refused() && !request.counting()) {
      judgeProvidersTools();
    }
    if (!recorded) {
      record("prompt", "", Verdict.ALLOW);
    }
    Map<Integer, Edit> placed = new HashMap<>();
    for (int i = 0; i < history.size() && !edits.isEmpty(); i++) {
      placed.compute(i, (index, _) -> edits.get(history.digest(index)));
    }
    return Optional.of(
        new Turns.Begun(
            request,
            origin,
            root,
            new Verdict(rulings),
            placed,
            withheld,
            flagged.toString(),
            readings.tools()));
  }

  private void goOnFrom(String parent, TurnLog.@Nullable Earlier earlier) {
    if (!parent.equals(origin.conversation())) {
      Exposure exposure = Conversation.load(sql, principal, parent).exposure();
      long record =
          turns.record(sql, origin, "branch", "", Verdict.ALLOW, Json.object("from", parent));
      conversation()
          .keep(
              new Outcome(
                  Verdict.ALLOW,
                  Question.NONE,
                  earlier == null ? exposure : earlier.of(exposure),
                  new Marks(),
                  new Marks(),
                  null),
              record);
    } else if (earlier != null) {
      TurnLog.take(sql, earlier);
    }
  }

  private void judgePassages(int judged) {
    int last = history.size() - 1;
    // The same refused message again is refused again, or passes if the policy has changed.
    boolean resent =
        judged > last
            && last >= 0
            && history.passages.get(last).kind() == Passage.Kind.USER
            && edits.containsKey(history.digest(last));
    for (int i = resent ? last : judged; i <= last; i++) {
      Reader.Read read = readings.passages().get(i);
      if (read == null) {
        continue;
      }
      Passage passage = history.passages.get(i);
      Verdict verdict = judge(passage, read);
      Edit edit = editOf(passage, read, verdict);
      String digest = history.digest(i);
      if (i >= history.replyEnd || !edits.containsKey(digest)) {
        setEdit(digest, edit);
      }
      // Only what the user has just sent stops the request. Anything older is left out of it.
      boolean stops =
          passage.kind() == Passage.Kind.RAN
              || (passage.kind() == Passage.Kind.USER
                  && passage.message() == history.passages.get(last).message());
      if (edit != null && edit.withholds() && stops && !request.counting()) {
        rulings.addAll(verdict.rulings());
      } else if (i >= history.replyEnd && !verdict.rulings().isEmpty()) {
        note(verdict);
        if (verdict.decision() == Decision.ALLOW && !read.inspection().findings().isEmpty()) {
          passage.texts().forEach(text -> flagged.append('\n').append(text));
        }
      }
    }
  }

  private Verdict judge(Passage passage, Reader.Read read) {
    Inspection inspection = read.inspection();
    if (request.counting()) {
      return inspection
          .decide(ledger.conversations().peek(sql, origin, now, config.sharedTaintIdle()), now)
          .verdict();
    }
    recorded = true;
    return new Judge(ledger, config, sql, origin, inspection)
        .incoming(
            passage.kind() == Passage.Kind.USER ? "prompt" : "result",
            request.context().withAll(read.detail()),
            true,
            Rider.NONE);
  }

  private static @Nullable Edit editOf(Passage passage, Reader.Read read, Verdict verdict) {
    if (verdict.decision() != Decision.ALLOW) {
      return new Edit(List.of(), "", Refusals.denied(verdict));
    }
    List<String> texts = Edit.textsOf(read.inspection().content());
    String notice = String.join(" ", read.inspection().notices());
    boolean same = texts.equals(passage.texts());
    return same && notice.isEmpty() ? null : new Edit(same ? List.of() : texts, notice, "");
  }

  private Set<String> judgeDefinitions() {
    Set<String> withheld = new HashSet<>();
    for (int i = 0; i < request.tools().size(); i++) {
      Tool tool = request.tools().get(i);
      Turns.Definition definition = readings.definitions().get(i);
      if (!definition.poison().isEmpty()
          && !edits.containsKey(definition.digest())
          && !readings.pinned().accepts(tool)) {
        Verdict verdict =
            softened(
                Ruling.deny(
                    "pin.withheld",
                    "The definition is kept from the model. " + definition.poison()),
                tool.name());
        record("pin", tool.name(), verdict);
        note(verdict);
        setEdit(
            definition.digest(),
            new Edit(List.of(), "", verdict.decision() == Decision.DENY ? verdict.reason() : ""));
      }
      Edit edit = edits.get(definition.digest());
      if (edit != null && edit.withholds()) {
        withheld.add(tool.name());
      }
    }
    return withheld;
  }

  /** Thymus never sees such a call before it has run, so the only time to refuse it is now. */
  private void judgeProvidersTools() {
    if (config.policy().containment() == Policy.Containment.OFF
        || (request.networked().isEmpty() && !request.searches())) {
      return;
    }
    Exposure exposure = conversation().exposure();
    Exposure.Source taint = exposure.taint();
    // A search model taints itself with every reply, so it is stopped only with something to leak.
    List<String> tools =
        request.searches() && exposure.privateRead() != null
            ? List.of("web_search")
            : request.networked();
    for (int i = 0; taint != null && i < tools.size() && !refused(); i++) {
      String reason =
          "This conversation has read untrusted content (from %s), and the provider would run %s itself, with network access and no check. Send the request without that tool or model, or have a person clear the taint with `thymus conversations reset %s`."
              .formatted(taint.tool(), tools.get(i), origin.conversation());
      Verdict verdict = softened(Ruling.deny(PROVIDER_TOOL, reason), tools.get(i));
      record("call", tools.get(i), verdict);
      rulings.addAll(verdict.rulings());
    }
  }

  /** The request goes on, without whatever the verdict withholds. */
  private void note(Verdict verdict) {
    rulings.add(Ruling.flag(verdict.rule(), verdict.reason()));
  }

  private boolean refused() {
    return new Verdict(rulings).decision() != Decision.ALLOW;
  }

  private Verdict softened(Ruling ruling, String tool) {
    Policy policy = config.policy();
    if (policy.exceptions().stream()
        .anyMatch(one -> one.lifts(ruling.rule(), tool, principal, now))) {
      return Verdict.of(Ruling.flag(ruling.rule(), "Lifted by policy.exceptions."));
    }
    return Verdict.of(
        policy.observe()
            ? Ruling.flag(ruling.rule(), "Would have been denied: " + ruling.reason())
            : ruling);
  }

  private void setEdit(String digest, @Nullable Edit edit) {
    Edit before = edit == null ? edits.remove(digest) : edits.put(digest, edit);
    if (!Objects.equals(before, edit) && !request.counting()) {
      log.setEdit(sql, principal, root, digest, edit);
    }
  }

  private void record(String event, String tool, Verdict verdict) {
    JsonObject detail = request.context().with("counting", request.counting() ? true : null);
    turns.record(sql, origin, event, Printable.line(tool, 200), verdict, detail);
    recorded = true;
  }

  private Conversations.View conversation() {
    return ledger.conversations().open(sql, origin, now, config.sharedTaintIdle());
  }
}
