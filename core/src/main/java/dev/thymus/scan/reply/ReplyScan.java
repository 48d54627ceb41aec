package dev.thymus.scan.reply;

import dev.thymus.scan.Finding;
import java.util.List;

/**
 * The outcome of checking a whole reply.
 *
 * @param findings with offsets into the reply as the model wrote it
 * @param text what may be shown: the reply, the sanitized reply, or {@link #WITHHELD}
 */
public record ReplyScan(ReplyAction action, List<Finding> findings, String text) {
  public static final String WITHHELD =
      "[Thymus withheld this reply, because it broke a rule for replies. The audit trail names it.]";
}
