package dev.thymus.checkpoint;

import dev.thymus.policy.Credentials;
import dev.thymus.scan.Finding;
import dev.thymus.scan.reply.ReplyAction;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScanner;
import dev.thymus.scan.reply.ReplyStream;
import dev.thymus.verdict.Ruling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One text of a reply, checked under a policy as it arrives. Not thread-safe. */
public final class ReplyWatch {
  private static final ReplyScanner SCANNER = new ReplyScanner();

  private final ReplyContext context;
  private final ReplyStream judged;
  private final Credentials credentials;

  /** In observe mode: cuts the text into the same pieces, and removes nothing. */
  private final @Nullable ReplyStream observed;

  private boolean heldCredential;

  ReplyWatch(
      ReplyContext context, Predicate<String> lifted, boolean observe, Credentials credentials) {
    this.context = context;
    this.credentials = credentials;
    judged = SCANNER.stream(context, lifted);
    observed = observe ? SCANNER.stream(context, _ -> true) : null;
  }

  /** Takes the next chunk, and returns the text that may now be sent on. */
  public String accept(String chunk) {
    return release(stream -> stream.accept(chunk));
  }

  public String finish() {
    return release(ReplyStream::finish);
  }

  /** In place of {@link #accept} and {@link #finish}, for a text that is all there. */
  public String whole(String text) {
    return SCANNER.isPlain(text, context) ? withoutCredentials(text) : accept(text) + finish();
  }

  /** Whether the rest of the reply is withheld. */
  public boolean stopped() {
    return observed == null && judged.action() == ReplyAction.QUARANTINE;
  }

  public List<Ruling> rulings() {
    List<Ruling> rulings = new ArrayList<>(0);
    List<Finding> findings = judged.findings();
    if (judged.action() == ReplyAction.QUARANTINE) {
      // What caused the quarantine was found last.
      Finding cause = findings.getLast();
      rulings.add(
          stopped()
              ? Ruling.deny(cause.rule(), "The reply is withheld. " + cause.reason())
              : Ruling.flag(cause.rule(), "Would have been denied: " + cause.reason()));
    } else if (!findings.isEmpty()) {
      Finding first = findings.getFirst();
      rulings.add(
          Ruling.flag(first.rule(), "The reply holds what may not pass: " + first.reason()));
    }
    if (heldCredential) {
      rulings.add(Ruling.flag(Credentials.RULE, "A credential that Thymus holds was redacted."));
    }
    return rulings;
  }

  List<Finding> findings() {
    return judged.findings();
  }

  private String release(Function<ReplyStream, String> step) {
    String checked = step.apply(judged);
    return withoutCredentials(observed == null ? checked : step.apply(observed));
  }

  private String withoutCredentials(String text) {
    if (text.isEmpty() || credentials.find(text).isEmpty()) {
      return text;
    }
    heldCredential = true;
    return credentials.redact(text);
  }
}
