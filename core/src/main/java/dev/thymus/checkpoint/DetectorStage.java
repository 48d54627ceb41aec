package dev.thymus.checkpoint;

import dev.thymus.flow.Act;
import dev.thymus.flow.Fingerprints;
import dev.thymus.flow.Marks;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Links;
import dev.thymus.flow.vouch.Vouchers;
import dev.thymus.policy.Policy;
import dev.thymus.verdict.Ruling;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Two signs that a call smuggles data out: an encoded blob, and a domain that is new to the
 * principal.
 */
final class DetectorStage {
  private static final int SHORTEST_BLOB = 120;
  private static final int MOST_REPORTED = 5;

  private final Policy.Detectors detectors;
  private final Fingerprints fingerprints;
  private final Vouchers vouchers;

  DetectorStage(Policy policy, Fingerprints fingerprints, Vouchers vouchers) {
    this.detectors = policy.detectors();
    this.fingerprints = fingerprints;
    this.vouchers = vouchers;
  }

  void call(Event.Call call, Reading reading) {
    if (detectors.flagBlobs() && holdsBlob(reading.text.text())) {
      reading.rule(
          Ruling.flag("detector.base64_blob", "The arguments hold a long run of encoded data."));
    }
    boolean reaches = reading.roles.haveEffects() || reading.roles.conduct().act() == Act.FETCH;
    if (call.part() == Event.Call.Part.FIRST
        && (detectors.blockNewDomains() || (detectors.flagNewDomains() && reaches))) {
      List<Destination> hosted =
          reading.deed(call).destinations().stream().filter(Destination::hasHost).toList();
      if (!hosted.isEmpty()) {
        reading.checks.add((state, judgement) -> checkDomains(hosted, state, judgement));
      }
    }
  }

  private void checkDomains(List<Destination> hosted, Snapshot state, Judgement judgement) {
    Set<String> fresh = new HashSet<>();
    for (Destination destination : hosted) {
      String domain = destination.scope();
      long key = fingerprints.of("\0domain " + domain);
      if (state.principalMemory().keeps(key)
          || vouchers.isStanding(destination, new FlowStage.State(state))
          || !fresh.add(domain)) {
        continue;
      }
      judgement.principalMarks.add(key, Marks.KEPT);
      if (fresh.size() <= MOST_REPORTED) {
        judgement.rulings.add(ruling(domain));
      }
    }
  }

  private Ruling ruling(String domain) {
    String cause =
        (Links.isPlain(domain) ? "The domain " + domain : "A domain in the call")
            + " has not been used before.";
    return detectors.blockNewDomains()
        ? Ruling.deny(
            "detector.new_domain",
            cause + " An operator can add it to policy.trusted_destinations.")
        : Ruling.flag("detector.new_domain", cause);
  }

  /**
   * A long run of base64's alphabet that uses much of it, which words and paths do not. Each window
   * is read from its end, so that prose is mostly skipped.
   */
  private static boolean holdsBlob(String text) {
    int start = 0;
    while (start + SHORTEST_BLOB <= text.length()) {
      int at = start + SHORTEST_BLOB - 1;
      int kinds = 0;
      for (; at >= start && kindOf(text.charAt(at)) != 0; at--) {
        kinds |= kindOf(text.charAt(at));
      }
      if (at < start) {
        for (at = start + SHORTEST_BLOB; at < text.length() && kindOf(text.charAt(at)) != 0; at++) {
          kinds |= kindOf(text.charAt(at));
        }
        if ((kinds & 7) == 7) {
          return true;
        }
      }
      start = at + 1;
    }
    return false;
  }

  private static int kindOf(char c) {
    if (c >= 'a' && c <= 'z') {
      return 1;
    }
    if (c >= 'A' && c <= 'Z') {
      return 2;
    }
    return c >= '0' && c <= '9' ? 4 : "+/-_".indexOf(c) >= 0 ? 8 : 0;
  }
}
