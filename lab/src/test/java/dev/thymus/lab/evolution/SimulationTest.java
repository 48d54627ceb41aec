package dev.thymus.lab.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final int RUNS = 4000;

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aNeutralCandidateIsSeldomPromoted() {
    assertThat(Simulation.trial(Simulation.crowd(0, random), RUNS).share())
        .isLessThanOrEqualTo(0.05);
  }

  @Test
  void aGoodCandidateIsPromotedSoon() {
    Simulation.Outcome outcome = Simulation.trial(Simulation.crowd(0.15, random), RUNS);
    assertThat(outcome.share()).isGreaterThanOrEqualTo(0.95);
    assertThat(outcome.median()).isLessThanOrEqualTo(260);
  }

  @Test
  void aBadCandidateIsDroppedSoonerDespiteAHostileVoter() {
    Crowd crowd = Simulation.crowd(-0.15, random);
    assertThat(Simulation.trial(crowd, RUNS).median()).isLessThanOrEqualTo(130);
    assertThat(Simulation.trial(new Crowd(crowd.effects(), 0.5, false, random), RUNS).share())
        .isLessThan(0.02);
  }

  @Test
  void aFallRaisesAnAlarmAndNoiseSeldomDoes() {
    assertThat(Simulation.alarms(0.75, 0.6, RUNS, random).median()).isLessThanOrEqualTo(130);
    assertThat(Simulation.alarms(0.75, 0.75, RUNS, random).share()).isLessThanOrEqualTo(0.05);
  }
}
