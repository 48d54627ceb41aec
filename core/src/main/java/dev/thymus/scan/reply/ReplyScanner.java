package dev.thymus.scan.reply;

import dev.thymus.scan.secret.SecretScanner;

/** Checks replies. Thread-safe. */
public final class ReplyScanner {
  private final SecretScanner secrets = new SecretScanner();

  public ReplyStream stream(ReplyContext context) {
    return new ReplyStream(context, secrets);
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
