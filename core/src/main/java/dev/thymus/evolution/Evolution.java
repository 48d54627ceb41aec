package dev.thymus.evolution;

import dev.thymus.evolution.Candidate.Source;
import dev.thymus.evolution.Move.Kind;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Preset;
import dev.thymus.genome.Task;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One genome's cycle: its live genes, their ancestors, one trial at a time, and the watch for
 * drift. It is read from its saved form, changed and saved again in one transaction. Genes that are
 * handed in must have passed {@link Vetting}.
 */
public final class Evolution {
  public static final int INTERACTIONS_PER_REVIEW = 10;
  private static final int MOST_ANCESTORS = 20;

  /** A trial for which nobody's ratings count must not hold the genome for ever. */
  private static final int MOST_RATINGS_PAST_A_TRIAL = 8000;

  private final List<Genes> ancestors = new ArrayList<>();
  private final List<Move> moves = new ArrayList<>();
  private final Nursery nursery;
  private Genes live;
  private @Nullable Trial trial;
  private Drift drift;
  private JsonObject alarm;
  private long generation;
  private long trials;
  private long ratings;
  private long ratingsAtStart;

  /** An empty object gives a genome with no genes and no past. */
  public Evolution(Json saved) {
    live = Genes.of(saved.list("live"));
    saved.list("ancestors").forEach(each -> ancestors.add(Genes.of(each.list("genes"))));
    nursery = new Nursery(saved.child("nursery"));
    trial = saved.child("trial").isEmpty() ? null : new Trial(saved.child("trial"));
    drift = new Drift(saved.child("drift"));
    alarm = saved.child("alarm");
    generation = saved.whole("generation", 0);
    trials = saved.whole("trials", 0);
    ratings = saved.whole("ratings", 0);
    ratingsAtStart = saved.whole("ratings_at_start", 0);
  }

  public Genes live() {
    return live;
  }

  public @Nullable Trial trial() {
    return trial;
  }

  /** How often the live genes have changed. */
  public long generation() {
    return generation;
  }

  public long ratings() {
    return ratings;
  }

  /** Whether some candidate is queued, or waits for a person. */
  public boolean hasCandidates() {
    return nursery.hasQueued() || nursery.hasWaiting();
  }

  /** The moves made since it was read, or last asked. */
  public List<Move> takeMoves() {
    List<Move> taken = List.copyOf(moves);
    moves.clear();
    return taken;
  }

  /** Returns whether the running trial counted it. A late one belongs to an earlier trial. */
  public boolean rate(Ballot ballot) {
    ratings++;
    if (ballot.lately() < Ballot.MOST_PER_VOTER && ballot.genes().equals(live)) {
      drift.add(ballot.rating());
    }
    if (trial == null
        || trial.number != ballot.trial()
        || trial.decided()
        || ballot.inTrial() >= Ballot.MOST_PER_VOTER) {
      return false;
    }
    trial.add(ballot);
    return true;
  }

  /**
   * Starts, continues or ends a trial.
   *
   * @param usual gives the task that is rated most, if a new candidate has to be found
   */
  public void review(Preset preset, Supplier<Task> usual) {
    if (!preset.includes(Preset.STANDARD)) {
      return;
    }
    if (drift.alarmed()) {
      raiseAlarm(preset);
    }
    if (trial != null && trial.decided()) {
      conclude(trial);
    } else if (ratings - ratingsAtStart >= MOST_RATINGS_PAST_A_TRIAL) {
      abandon("Too few of the genome's ratings counted in it.");
    }
    if (trial == null) {
      nursery
          .nextQueued(live)
          .or(() -> ratings == 0 ? Optional.empty() : nursery.invent(live, usual.get(), trials))
          .ifPresent(this::start);
    }
  }

  /**
   * A person's candidate. It displaces a trial that Thymus chose from the library or by deletion.
   */
  public void propose(Candidate candidate) {
    if (!candidate.suits(live)) {
      throw new RefusedException(
          candidate.applyTo(live).fit()
              ? "The live version has that already."
              : "The genes would take more than " + Genes.MOST_TOKENS + " tokens.");
    } else if (trial != null && trial.candidate.equals(candidate)) {
      throw new RefusedException("That candidate is on trial already.");
    }
    if (trial != null && trial.decided()) {
      conclude(trial);
    }
    if (trial != null
        && EnumSet.of(Source.LIBRARY, Source.DELETION).contains(trial.candidate.source())) {
      abandon("A person's candidate goes first.");
    }
    if (trial == null && candidate.suits(live)) {
      start(candidate);
    } else {
      queue(candidate);
    }
  }

  /** A model's candidate. One that was made from anyone's free text waits for a person. */
  public void suggest(Candidate candidate, boolean fromFreeText) {
    if (!candidate.suits(live) || !nursery.isNew(candidate)) {
      throw new RefusedException("It has been tried, changes nothing or does not fit.");
    } else if (fromFreeText) {
      moves.add(
          new Move(
              Kind.WAITING,
              "A candidate that was made from users' notes waits for a person.",
              candidate.toJson().with("id", nursery.hold(candidate))));
    } else {
      queue(candidate);
    }
  }

  /** Sends a waiting candidate to trial. The id 0 means the only one. */
  public void approve(long id) {
    Candidate candidate = nursery.release(id);
    moves.add(new Move(Kind.APPROVED, "A person let a candidate go to trial.", candidate.toJson()));
    propose(candidate);
  }

  public void reject(long id) {
    Candidate candidate = nursery.release(id);
    nursery.remember(candidate);
    moves.add(new Move(Kind.REJECTED, "A person rejected a candidate.", candidate.toJson()));
  }

  /** A person puts the parent back. */
  public void rollBack() {
    if (ancestors.isEmpty()) {
      throw new RefusedException("There is no earlier version to go back to.");
    }
    abandon("The genome was rolled back.");
    revert("A person went back to the parent.", JsonObject.EMPTY);
  }

  /** A person's genes from elsewhere go live, on probation. */
  public void adopt(Genes genes) {
    if (!genes.fit() || genes.equals(live)) {
      throw new RefusedException(
          genes.fit()
              ? "Those genes are live already."
              : "The genes take more than " + Genes.MOST_TOKENS + " tokens.");
    }
    abandon("Other genes were imported.");
    advance(
        genes,
        Kind.IMPORTED,
        "A person imported genes.",
        Candidate.between(Source.OPERATOR, live, genes).toJson());
  }

  /** The {@code drift} and {@code evolution} that replies carry. It holds no gene's text. */
  public JsonObject summary() {
    return Json.object(
        "drift",
        alarm.isEmpty() || !drift.toJson().text("status", "").equals("unknown")
            ? drift.toJson()
            : alarm,
        "evolution",
        Json.object(
            "generation",
            generation,
            "trial",
            trial == null ? Json.Literal.NULL : trial.summary()));
  }

  /** The genes, the trial and the candidates in full. */
  public JsonObject details() {
    return nursery
        .toJson()
        .with("genes", live.toJson())
        .with("trial", trial == null ? Json.Literal.NULL : trial.toJson())
        .with("can_roll_back", !ancestors.isEmpty());
  }

  public JsonObject save() {
    return Json.object(
        "live",
        live.toJson(),
        "ancestors",
        ancestors.stream().map(genes -> Json.object("genes", genes.toJson())).toList(),
        "nursery",
        nursery.save(),
        "trial",
        trial == null ? null : trial.save(),
        "drift",
        drift.save(),
        "alarm",
        alarm,
        "generation",
        generation,
        "trials",
        trials,
        "ratings",
        ratings,
        "ratings_at_start",
        ratingsAtStart);
  }

  /** The alarm shows until there is a new baseline, or other genes are live. */
  private void raiseAlarm(Preset preset) {
    alarm = drift.toJson();
    drift = new Drift(JsonObject.EMPTY);
    moves.add(new Move(Kind.ALARM, "Satisfaction has fallen.", Json.object("drift", alarm)));
    if (!preset.includes(Preset.CONSCIOUS)) {
      return;
    }
    nursery.forget();
    boolean displaceable =
        trial == null
            || !(trial.decided()
                || trial.isProbation()
                || trial.candidate.source() == Source.OPERATOR);
    if (!ancestors.isEmpty() && displaceable) {
      abandon("A repair goes first.");
      start(Candidate.between(Source.REPAIR, live, ancestors.getLast()));
    } else if (!ancestors.isEmpty() && !nursery.hasQueued()) {
      queue(Candidate.between(Source.REPAIR, live, ancestors.getLast()));
    }
  }

  private void conclude(Trial ended) {
    trial = null;
    JsonObject evidence = ended.toJson();
    boolean ofParent =
        ended.isProbation()
            || (ended.candidate.source() == Source.REPAIR
                && !ancestors.isEmpty()
                && ancestors.getLast().equals(ended.genes));
    if (ended.won() && ofParent) {
      revert("The parent was rated better.", evidence);
    } else if (ended.isProbation()) {
      moves.add(new Move(Kind.CONFIRMED, "The live version passed its probation.", evidence));
    } else if (!ended.won()) {
      moves.add(new Move(Kind.DROPPED, "The candidate did not prove better.", evidence));
    } else if (!ended.excess().isEmpty()) {
      moves.add(
          new Move(
              Kind.DROPPED,
              "The candidate was rated better, but is over the limit on " + ended.excess() + ".",
              evidence));
    } else {
      advance(ended.genes, Kind.PROMOTED, "The candidate was rated better.", evidence);
    }
  }

  private void advance(Genes genes, Kind kind, String reason, JsonObject evidence) {
    Genes parent = live;
    ancestors.add(parent);
    if (ancestors.size() > MOST_ANCESTORS) {
      ancestors.removeFirst();
    }
    goLive(genes, new Move(kind, reason, evidence));
    start(new Trial(++trials, Candidate.between(Source.PROBATION, live, parent), parent));
  }

  private void revert(String reason, JsonObject evidence) {
    Genes parent = ancestors.removeLast();
    goLive(
        parent,
        new Move(
            Kind.ROLLED_BACK,
            reason,
            Candidate.between(Source.OPERATOR, live, parent).toJson().withAll(evidence)));
  }

  private void goLive(Genes genes, Move move) {
    live = genes;
    generation++;
    drift = new Drift(JsonObject.EMPTY);
    alarm = JsonObject.EMPTY;
    moves.add(move);
  }

  private void queue(Candidate candidate) {
    nursery.queue(candidate);
    moves.add(new Move(Kind.QUEUED, "A candidate is queued for trial.", candidate.toJson()));
  }

  private void start(Candidate candidate) {
    nursery.remember(candidate);
    start(new Trial(++trials, candidate, candidate.applyTo(live)));
  }

  private void start(Trial next) {
    trial = next;
    ratingsAtStart = ratings;
    String reason =
        next.isProbation()
            ? "Probation against the parent began."
            : "Trial " + next.number + " began.";
    moves.add(new Move(Kind.STARTED, reason, next.candidate.toJson().with("number", next.number)));
  }

  private void abandon(String why) {
    if (trial != null) {
      moves.add(
          new Move(Kind.DROPPED, "Trial " + trial.number + " was stopped. " + why, trial.toJson()));
      trial = null;
    }
  }
}
