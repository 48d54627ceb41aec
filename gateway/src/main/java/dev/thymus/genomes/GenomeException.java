package dev.thymus.genomes;

/** A genome cannot serve a request. The message is for the caller, and gives the way forward. */
public final class GenomeException extends RuntimeException {
  private final String rule;

  private GenomeException(String rule, String message) {
    super(message, null, false, false);
    this.rule = rule;
  }

  static GenomeException quarantined(Status genome) {
    return new GenomeException(
        "genome.quarantined",
        "Genome %s is quarantined. %s An operator can review it with `thymus genome show` and lift this with `thymus genome restore`."
            .formatted(genome.name(), genome.quarantine()));
  }

  static GenomeException invalid(String problem) {
    return new GenomeException("genome.invalid", problem);
  }

  /** Either {@code genome.quarantined} or {@code genome.invalid}, which is the caller's mistake. */
  public String rule() {
    return rule;
  }
}
