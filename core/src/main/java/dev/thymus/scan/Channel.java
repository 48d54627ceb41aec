package dev.thymus.scan;

/** Where a text came from, which decides what it may say. */
public enum Channel {
  /** A person's own message, which may give orders. */
  USER,
  /** Data: a page, a mail, a file, a tool's result. */
  EXTERNAL,
  /** A tool's definition or a server's instructions. */
  TOOL_DESCRIPTION
}
