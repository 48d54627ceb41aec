package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Memory;
import dev.thymus.policy.RateLimit;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * One conversation kept in memory: for scenarios, evaluations and applications that embed the
 * checkpoint.
 */
public final class LocalConversation implements Snapshot {
  private final Checkpoint checkpoint;
  private final InstantSource clock;
  private final Memory conversationMemory = new Memory();
  private final Memory principalMemory = new Memory();
  private final Set<Allowance> allowances = new HashSet<>();
  private Exposure exposure = Exposure.NONE;
  private RateLimit.Usage usage = RateLimit.Usage.NONE;
  private long events;

  public LocalConversation(Checkpoint checkpoint, InstantSource clock) {
    this.checkpoint = checkpoint;
    this.clock = clock;
  }

  /**
   * Judges the event and keeps its changes. Events are numbered from 1, in place of audit records.
   */
  public Outcome submit(Event event) {
    return decide(checkpoint.inspect(event, clock.instant()), Set.of());
  }

  /** Judges a call again after a person has agreed to what its outcome asked. */
  public Outcome approve(Event.Call call, Outcome asked) {
    return decide(checkpoint.inspect(call, clock.instant()), asked.verdict().askingRules());
  }

  /** Judges an event that has been read, for a caller that also wants its content. */
  public Outcome decide(Inspection inspection, Collection<String> approvedRules) {
    return keep(inspection.decide(this, clock.instant(), approvedRules));
  }

  public void alwaysAllow(Allowance allowance) {
    allowances.add(allowance);
  }

  private Outcome keep(Outcome outcome) {
    events++;
    exposure = exposure.and(outcome.exposure().at(events));
    conversationMemory.add(outcome.conversationMarks(), events);
    principalMemory.add(outcome.principalMarks(), events);
    usage = outcome.usage() == null ? usage : outcome.usage();
    return outcome;
  }

  @Override
  public Exposure exposure() {
    return exposure;
  }

  @Override
  public Memory conversationMemory() {
    return conversationMemory;
  }

  @Override
  public Memory principalMemory() {
    return principalMemory;
  }

  @Override
  public RateLimit.Usage usage() {
    return usage;
  }

  @Override
  public Set<Allowance> allowances() {
    return allowances;
  }
}
