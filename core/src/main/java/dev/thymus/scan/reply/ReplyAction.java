package dev.thymus.scan.reply;

/** What becomes of a reply, from the mildest to the strictest. */
public enum ReplyAction {
  PASS,
  /** Secrets, links that carry data and template tokens were cut out, and the rest goes on. */
  SANITIZE,
  /** The reply is withheld. A stream releases nothing more. */
  QUARANTINE
}
