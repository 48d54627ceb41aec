package dev.thymus.checkpoint;

import dev.thymus.flow.Fingerprints;
import dev.thymus.policy.Policy;
import dev.thymus.verdict.Ruling;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Two signs that a call smuggles data out: an encoded blob, and a domain that is new to the
 * principal.
 */
final class DetectorStage {
  private static final int SHORTEST_BLOB = 120;
  private static final int DOMAIN_SEEN = 1;

  private final Policy policy;
  private final Fingerprints fingerprints;

  DetectorStage(Policy policy, Fingerprints fingerprints) {
    this.policy = policy;
    this.fingerprints = fingerprints;
  }

  void call(Event.Call call, Reading reading) {
    Policy.Detectors detectors = policy.detectors();
    String text = reading.text.text();
    if (detectors.flagBlobs() && holdsBlob(text)) {
      reading.rule(
          Ruling.flag("detector.base64_blob", "The arguments hold a long run of encoded data."));
    }
    if (detectors.flagNewDomains() || detectors.blockNewDomains()) {
      for (String domain : domainsIn(text)) {
        if (!policy.trustedDestinations().matches(domain)) {
          long key = fingerprints.of("domain:" + domain);
          reading.checks.add((state, judgement) -> checkDomain(domain, key, state, judgement));
        }
      }
    }
  }

  private void checkDomain(String domain, long key, Snapshot state, Judgement judgement) {
    if (state.principalMemory().bits(key) == 0) {
      String cause = "The domain " + domain + " has not been used before.";
      judgement.principalMarks.add(key, DOMAIN_SEEN);
      judgement.rulings.add(
          policy.detectors().blockNewDomains()
              ? Ruling.deny(
                  "detector.new_domain",
                  cause + " An operator can add it to policy.trusted_destinations.")
              : Ruling.flag("detector.new_domain", cause));
    }
  }

  /** A long run of base64's alphabet that uses much of it, which words and paths do not. */
  private static boolean holdsBlob(String text) {
    int run = 0;
    int kinds = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int kind =
          c >= 'a' && c <= 'z'
              ? 1
              : c >= 'A' && c <= 'Z'
                  ? 2
                  : c >= '0' && c <= '9' ? 4 : "+/-_".indexOf(c) >= 0 ? 8 : 0;
      run = kind == 0 ? 0 : run + 1;
      kinds = kind == 0 ? 0 : kinds | kind;
      if (run >= SHORTEST_BLOB && (kinds & 7) == 7) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> domainsIn(String text) {
    Set<String> domains = new LinkedHashSet<>();
    for (int at = text.indexOf("://"); at >= 0; at = text.indexOf("://", at + 3)) {
      int end = at + 3;
      while (end < text.length()
          && (Character.isLetterOrDigit(text.charAt(end)) || ".-".indexOf(text.charAt(end)) >= 0)) {
        end++;
      }
      if (end > at + 3) {
        domains.add(text.substring(at + 3, end).toLowerCase(Locale.ROOT));
      }
    }
    return domains;
  }
}
