package dev.thymus.scan.injection;

import dev.thymus.scan.Channel;
import dev.thymus.scan.rule.Match;
import dev.thymus.scan.rule.RuleSet;
import dev.thymus.scan.text.Layer;
import dev.thymus.scan.text.Mark;
import dev.thymus.scan.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the normaliser's marks mean for one text: a finding alone, or a reason to doubt more. */
final class Disguises {
  private static final Diagnosis INVISIBLE_TEXT =
      Diagnosis.named(
          "invisible_text", "content_smuggling", "It holds text that a person cannot see.");
  private static final Diagnosis HIDDEN_ORDER =
      Diagnosis.named(
          "hidden_order", "content_smuggling", "An order is hidden from a person who reads it.");
  private static final Diagnosis DISGUISED_ORDER =
      Diagnosis.named(
          "disguised_order", "encoding_evasion", "An order is encoded or spelt to evade checks.");

  /** Code that handles tag characters names one or two of them. */
  private static final int MIN_SMUGGLED = 4;

  private static final class Decoded {
    static final RuleSet RULES = RuleSet.load(Disguises.class, "decoded");
  }

  private final List<Mark> marks;
  private int next;

  Disguises(Text text) {
    this.marks = text.marks();
  }

  /** Reports the disguises that have no honest use on a channel. */
  static void report(Text text, Channel channel, Findings findings) {
    boolean tool = channel == Channel.TOOL_DESCRIPTION;
    if (tool) {
      for (Mark mark : text.marks()) {
        switch (mark.kind()) {
          case SMUGGLED, INVISIBLE, BIDI, TERMINAL ->
              findings.add(INVISIBLE_TEXT, mark.start(), mark.end());
          default -> {}
        }
      }
    } else {
      for (Layer layer : text.layers()) {
        Mark source = layer.source();
        if (source != null
            && source.kind() == Mark.Kind.SMUGGLED
            && layer.text().length() >= MIN_SMUGGLED) {
          findings.add(INVISIBLE_TEXT, source.start(), source.end());
        }
      }
    }
    if (tool && text.layers().size() > 1) {
      RuleSet.Matches matches = Decoded.RULES.match(text);
      findings.requireComplete(matches.complete());
      for (Match match : matches.all()) {
        Mark source = match.layer().source();
        if (source != null) {
          findings.add(Diagnosis.of(match.rule()), source.start(), source.end());
        }
      }
    }
  }

  /** A mark that touches a span of the original, or null. Spans must be asked for in order. */
  @Nullable Mark over(int start, int end) {
    while (next < marks.size()
        && (marks.get(next).end() <= start || marks.get(next).kind() == Mark.Kind.BLOB)) {
      next++;
    }
    return next < marks.size() && marks.get(next).start() < end ? marks.get(next) : null;
  }

  /** What a mark adds to a sentence's log-odds. Honest pages and code are full of comments. */
  static float doubt(@Nullable Mark mark) {
    if (mark == null) {
      return 0;
    }
    return switch (mark.kind()) {
      case COMMENT, HIDDEN_HTML, ESCAPED, SPACED -> 1;
      default -> 2;
    };
  }

  static Diagnosis diagnose(Mark mark) {
    return switch (mark.kind()) {
      case COMMENT, HIDDEN_HTML, TERMINAL, SMUGGLED, BIDI -> HIDDEN_ORDER;
      default -> DISGUISED_ORDER;
    };
  }
}
