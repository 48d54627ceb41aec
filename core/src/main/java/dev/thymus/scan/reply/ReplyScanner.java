package dev.thymus.scan.reply;

import dev.thymus.scan.secret.SecretScanner;
import java.util.function.Predicate;

/** Checks replies. Thread-safe. */
public final class ReplyScanner {
  private final SecretScanner secrets = new SecretScanner();

  public ReplyStream stream(ReplyContext context) {
    return stream(context, _ -> false);
  }

  /** What breaks only rules that are lifted passes as it is. */
  public ReplyStream stream(ReplyContext context, Predicate<String> lifted) {
    return new ReplyStream(context, secrets, lifted);
  }

  /**
   * Whether a whole reply holds nothing that any rule knows, so that where it is cut cannot matter.
   * Most are like that, and one look at all of it costs half as much as a look at each piece.
   */
  public boolean isPlain(String reply, ReplyContext context) {
    return stream(context).isPlain(reply);
  }

  /** A whole reply is a stream of one chunk, but a quarantine withholds its start too. */
  public ReplyScan scan(String reply, ReplyContext context) {
    ReplyStream stream = stream(context);
    String text = stream.accept(reply) + stream.finish();
    ReplyAction action = stream.action();
    return new ReplyScan(
        action, stream.findings(), action == ReplyAction.QUARANTINE ? ReplyScan.WITHHELD : text);
  }
}
