package dev.thymus.scan;

import java.util.List;

/**
 * The outcome of scanning a text.
 *
 * @param complete false when the work budget ran out, so that the text must not be taken for clean
 */
public record Scan(List<Finding> findings, boolean complete) {
  public static final Scan CLEAN = new Scan(List.of(), true);

  public boolean clean() {
    return complete && findings.isEmpty();
  }
}
