package dev.thymus.policy;

import java.util.List;

/**
 * The rules that the checkpoint applies.
 *
 * @param observe whether to record what would be stopped, and stop nothing
 */
public record Policy(
    boolean observe,
    RoleLists roles,
    Containment containment,
    Globs trustedDestinations,
    boolean blockSecrets,
    Globs requireApproval,
    List<ArgumentRule> argumentRules,
    List<RuleException> exceptions,
    Detectors detectors,
    OnInjection onInjection) {

  /** The policy of the starter file, which also applies when there is no file. */
  public static final Policy STARTER =
      new Policy(
          false,
          RoleLists.AUTO,
          Containment.UNLESS_VOUCHED,
          Globs.NONE,
          true,
          Globs.NONE,
          List.of(),
          List.of(),
          Detectors.DEFAULT,
          OnInjection.NOTICE);

  /** What a tainted conversation may still send: the values of {@code block_sinks_when_tainted}. */
  public enum Containment {
    OFF,
    UNLESS_VOUCHED,
    STRICT
  }

  /** What happens to a result that the injection scanner flags, beside tainting. */
  public enum OnInjection {
    NOTICE,
    REDACT,
    BLOCK
  }

  /** The signals that can be switched. */
  public record Detectors(
      boolean flagBlobs,
      boolean flagNewDomains,
      boolean blockNewDomains,
      boolean taintOnInjection) {
    public static final Detectors DEFAULT = new Detectors(true, true, false, true);
  }
}
