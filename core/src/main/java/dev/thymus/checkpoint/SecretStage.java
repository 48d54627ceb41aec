package dev.thymus.checkpoint;

import dev.thymus.policy.Credentials;
import dev.thymus.policy.Policy;
import dev.thymus.scan.Finding;
import dev.thymus.scan.JsonText;
import dev.thymus.scan.Scan;
import dev.thymus.scan.secret.SecretScanner;
import dev.thymus.verdict.Ruling;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps secrets out of calls and out of the record, and Thymus's own credentials from agents. */
final class SecretStage {
  private final SecretScanner scanner = new SecretScanner();
  private final Policy policy;
  private final Credentials credentials;

  SecretStage(Policy policy, Credentials credentials) {
    this.policy = policy;
    this.credentials = credentials;
  }

  void call(Event.Call call, Reading reading) {
    if (!read(reading).isEmpty()) {
      reading.rule(
          Ruling.deny(
              Credentials.RULE,
              "The arguments hold a credential that Thymus keeps for an upstream. Call again without it."));
    }
    if (!policy.blockSecrets()) {
      return;
    }
    if (!reading.recordable) {
      reading.rule(
          Ruling.deny(
              "scan.incomplete",
              "The arguments could not be scanned for secrets within the work budget. Send less in one call."));
    }
    Set<String> seen = new HashSet<>();
    for (Finding secret : reading.secrets) {
      if (!secret.rule().equals(Credentials.RULE) && seen.add(secret.rule())) {
        reading.rule(
            Ruling.deny(
                secret.rule(),
                "The arguments hold "
                    + secret.reason()
                    + ". Call again without it, or have an operator lift this rule for this tool under policy.exceptions."));
      }
    }
  }

  void incoming(Event event, Reading reading) {
    List<Finding> own = read(reading);
    if (!own.isEmpty()) {
      reading.removals.addAll(own);
      reading.rule(Ruling.flag(Credentials.RULE, "A credential that Thymus holds was redacted."));
    }
  }

  String redact(String text) {
    return credentials.redact(
        JsonText.replace(text, scanner.scan(text).findings(), _ -> "[redacted]"));
  }

  /** Notes every secret for the record, and returns those that are Thymus's own. */
  private List<Finding> read(Reading reading) {
    Scan scan = scanner.scan(reading.prepared);
    List<Finding> own = credentials.find(reading.text.text());
    reading.recordable = scan.complete();
    reading.secrets.addAll(own);
    reading.secrets.addAll(scan.findings());
    return own;
  }
}
