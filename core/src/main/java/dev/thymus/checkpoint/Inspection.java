package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Marks;
import dev.thymus.json.Json;
import dev.thymus.policy.Credentials;
import dev.thymus.scan.Finding;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * An event that has been read. The slow part is done, so {@link #decide} is quick enough to run
 * inside a transaction, and may run again after a person has answered.
 */
public final class Inspection {
  /** Rules that guard Thymus itself, which no exception or mode lifts. */
  private static final String FIXED_RULES = "self.";

  private final Reading reading;
  private final boolean observe;

  Inspection(Reading reading, boolean observe) {
    this.reading = reading;
    this.observe = observe;
  }

  public Event event() {
    return reading.event;
  }

  /** The tool that the event concerns, or "" for a prompt or a reply. */
  public String toolName() {
    return reading.toolName;
  }

  /** How many characters of text the event holds. */
  public int length() {
    return reading.text.text().length();
  }

  /** Whether this is a call that may change or send something. */
  public boolean hasEffects() {
    return reading.roles.haveEffects();
  }

  /** Whether no stage has anything to say, whatever the state. */
  public boolean isUneventful() {
    return reading.checks.isEmpty();
  }

  /**
   * A result's, prompt's or reply's content as it may be passed on. Unchanged unless a rule fired.
   */
  public Json content() {
    return reading.content();
  }

  /** What the injection and reply scanners found in a result, a prompt or a reply. */
  public List<Finding> findings() {
    return reading.findings;
  }

  /** What the agent should be told beside the content. */
  public List<String> notices() {
    return reading.notices;
  }

  /** The content without its secrets, for the record and for people. */
  public Json redacted() {
    return reading.recordable
        ? reading.text.replace(reading.secrets, Inspection::placeholder)
        : Json.of("[redacted: not scanned]");
  }

  public Outcome decide(Snapshot state, Instant now) {
    return decide(state, now, List.of());
  }

  /**
   * Decides again, given the rules whose question a person has answered with yes for this very
   * call.
   */
  public Outcome decide(Snapshot state, Instant now, Collection<String> approvedRules) {
    Judgement judgement = new Judgement(now);
    for (Check check : reading.checks) {
      check.apply(state, judgement);
    }
    // Strictest first, so that a ruling which is softened still leads the flags in the record.
    judgement.rulings.sort(Comparator.comparing(Ruling::decision).reversed());
    List<Ruling> rulings = new ArrayList<>(judgement.rulings.size());
    for (Ruling ruling : judgement.rulings) {
      rulings.add(soften(ruling, approvedRules));
    }
    Verdict verdict = new Verdict(rulings);
    // A stopped event reaches nobody, so it leaves nothing behind. One that waits is counted when
    // it runs.
    return verdict.decision() == Decision.ALLOW
        ? new Outcome(
            verdict,
            judgement.question,
            judgement.exposure,
            judgement.conversationMarks,
            judgement.principalMarks,
            judgement.usage)
        : new Outcome(
            verdict,
            judgement.question,
            Exposure.NONE,
            new Marks(),
            new Marks(),
            verdict.decision() == Decision.DENY ? judgement.usage : null);
  }

  private Ruling soften(Ruling ruling, Collection<String> approvedRules) {
    if (ruling.decision() == Decision.ALLOW
        || ruling.rule().startsWith(FIXED_RULES)
        || ruling.rule().equals(Credentials.RULE)) {
      return ruling;
    }
    if (ruling.decision() == Decision.APPROVE && approvedRules.contains(ruling.rule())) {
      return Ruling.flag(ruling.rule(), "A person approved this call.");
    }
    // Who may call what, and how often, is not on trial in observe mode.
    if (ruling.rule().startsWith("access.") || ruling.rule().startsWith("rate.")) {
      return ruling;
    }
    if (reading.lifted(ruling.rule())) {
      return Ruling.flag(ruling.rule(), "Lifted by policy.exceptions.");
    }
    String would =
        ruling.decision() == Decision.DENY
            ? "Would have been denied: "
            : "Would have needed approval: ";
    return observe ? Ruling.flag(ruling.rule(), would + ruling.reason()) : ruling;
  }

  static String placeholder(Finding finding) {
    return "[redacted: " + finding.rule() + "]";
  }
}
