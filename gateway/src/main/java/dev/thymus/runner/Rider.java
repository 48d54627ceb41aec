package dev.thymus.runner;

import dev.thymus.store.Sql;
import dev.thymus.verdict.Verdict;

/** Rows that are written in the transaction of an event's audit record. It may run twice. */
@FunctionalInterface
public interface Rider {
  Rider NONE = (_, _, _) -> {};

  /** Tainted says whether the event's conversation has or sees taint. */
  void write(Sql sql, Verdict verdict, boolean tainted);
}
