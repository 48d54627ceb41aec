package dev.thymus.scan.action;

import dev.thymus.scan.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Gathers the actions of one scan, and keeps its work within a budget. */
final class Report {
  /** The longest text that is read, in characters. */
  static final int LONGEST_TEXT = 1 << 20;

  private static final int WORK_PER_CHARACTER = 64;
  private static final int BASE_WORK = 600_000;
  private static final int MOST_OF_ONE_RISK = 50;
  private static final int LONGEST_QUOTE = 500;

  private final List<Action> actions = new ArrayList<>(0);
  private final Map<Risk, Integer> counts = new EnumMap<>(Risk.class);
  private long work = BASE_WORK;
  private boolean complete = true;
  private String text = "";

  /** Turns to the next text, which the places of later actions refer to. */
  void begin(String next) {
    text = next;
    work += (long) WORK_PER_CHARACTER * next.length();
    if (next.length() > LONGEST_TEXT) {
      spend(work + 1);
    }
  }

  /** Whether there was enough left. */
  boolean spend(long units) {
    boolean had = work >= 0;
    work -= units;
    if (had && work < 0) {
      giveUp("too_complex", 0, text.length());
    }
    return work >= 0;
  }

  void giveUp(String rule, int start, int end) {
    complete = false;
    add(Rules.named(rule), start, end);
  }

  void add(Rule rule, int start, int end) {
    if (rule.risk() == Risk.SAFE || counts.getOrDefault(rule.risk(), 0) == MOST_OF_ONE_RISK) {
      return;
    }
    int to = Math.min(end, text.length());
    int from = Math.min(start, to);
    String command =
        to - from > LONGEST_QUOTE
            ? text.substring(from, from + LONGEST_QUOTE) + "…"
            : text.substring(from, to);
    Action action =
        new Action(
            rule.risk(),
            command.strip(),
            new Finding(rule.id(), rule.category(), rule.reason(), from, to));
    if (!actions.contains(action)) {
      actions.add(action);
      counts.merge(rule.risk(), 1, Integer::sum);
    }
  }

  ActionScan finish() {
    if (actions.isEmpty()) {
      return ActionScan.SAFE;
    }
    actions.sort(Comparator.comparing(Action::risk).reversed());
    return new ActionScan(List.copyOf(actions), complete);
  }
}
