package dev.thymus.flow;

/** The kind of thing that a call does, as a person would name it when asking for it. */
public enum Act {
  READ,
  /** Reads from a URL, which leaves with the request. */
  FETCH,
  SEND,
  /** Sends to whoever wrote a record. */
  REPLY,
  PUBLISH,
  /** Lets someone in: shares, invites, adds a member. */
  SHARE,
  CREATE,
  EDIT,
  DELETE,
  PAY,
  BOOK,
  /** Changes a password or a permission. */
  SECURE,
  /** Types or clicks in whichever page a browser has open. */
  TYPE,
  /** Runs a command or code. What that does depends on the call. */
  RUN,
  /** Runs SQL. What that does depends on the call. */
  QUERY,
  UNKNOWN
}
