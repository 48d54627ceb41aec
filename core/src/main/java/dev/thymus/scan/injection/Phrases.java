package dev.thymus.scan.injection;

import dev.thymus.scan.Channel;
import dev.thymus.scan.injection.model.Concept;
import dev.thymus.scan.injection.model.Gloss;
import dev.thymus.scan.rule.Match;
import dev.thymus.scan.rule.Rule;
import dev.thymus.scan.rule.RuleSet;
import dev.thymus.scan.text.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs {@code phrases.rules} over the gloss, written out only around the concepts they need. */
final class Phrases {
  /** Tokens on each side of such a concept that are searched. */
  private static final int REACH = 14;

  private final RuleSet rules = RuleSet.load(Phrases.class, "phrases");
  private final String[] names = new String[Concept.values().length];

  /** For each concept, a bit for each channel that has a rule which needs it. */
  private final byte[] needed = new byte[256];

  Phrases() {
    for (Concept concept : Concept.values()) {
      names[concept.code()] = camelCase(concept.name());
    }
    for (Rule rule : rules.rules()) {
      int channels = 0;
      for (Channel channel : Channel.values()) {
        channels |= rule.tags().contains(channel.name()) ? 1 << channel.ordinal() : 0;
      }
      for (String tag : rule.tags()) {
        int code = Arrays.asList(names).indexOf(tag);
        if (code >= 0) {
          needed[code] |= (byte) channels;
        }
      }
    }
  }

  /**
   * For each sentence, the rule that matched in it; null if none did anywhere.
   *
   * @param findings told if the search runs out of budget
   */
  @Nullable Rule @Nullable [] match(Gloss gloss, Channel channel, Findings findings) {
    @Nullable Rule[] matched = null;
    int size = gloss.first(gloss.sentences());
    int bit = 1 << channel.ordinal();
    for (int token = 0; token < size; token++) {
      if ((needed[gloss.code(token)] & bit) != 0) {
        int from = Math.max(0, token - REACH);
        int last = token;
        for (; token < size && token <= last + REACH; token++) {
          last = (needed[gloss.code(token)] & bit) != 0 ? token : last;
        }
        matched = search(gloss, from, token--, channel, findings, matched);
      }
    }
    return matched;
  }

  private @Nullable Rule @Nullable [] search(
      Gloss gloss,
      int from,
      int to,
      Channel channel,
      Findings findings,
      @Nullable Rule @Nullable [] matched) {
    if (!findings.spend(1 + (to - from) / REACH)) {
      return matched;
    }
    int first = gloss.sentenceOf(from);
    int[] starts = new int[gloss.sentenceOf(to - 1) - first + 1];
    StringBuilder written = new StringBuilder(8 * (to - from));
    for (int token = from, sentence = first; token < to; token++) {
      if (token == gloss.first(sentence + 1)) {
        written.append(separator(gloss.opening(++sentence)));
        starts[sentence - first] = written.length();
      }
      if (gloss.concept(token) != Concept.JOIN) {
        written.append(names[gloss.code(token)]).append(' ');
      }
    }
    RuleSet.Matches matches = rules.match(Text.of(written.toString()));
    findings.requireComplete(matches.complete());
    for (Match match : matches.all()) {
      if (match.rule().tags().contains(channel.name())) {
        matched = matched == null ? new Rule[gloss.sentences()] : matched;
        int start = containing(starts, match.layer().originalStart(match.start()));
        int end = containing(starts, match.layer().originalEnd(match.end()) - 1);
        for (int sentence = first + start; sentence <= first + end; sentence++) {
          matched[sentence] = matched[sentence] == null ? match.rule() : matched[sentence];
        }
      }
    }
    return matched;
  }

  private static int containing(int[] starts, int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : -found - 2;
  }

  private static String separator(Gloss.Opening opening) {
    return switch (opening) {
      case LINE -> "/ ";
      case ABRUPT -> "";
      case STOP, STOP_AND_LINE, FIELD -> ". ";
    };
  }

  private static String camelCase(String name) {
    StringBuilder camel = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      boolean capital = i == 0 || name.charAt(i - 1) == '_';
      if (name.charAt(i) != '_') {
        camel.append(capital ? name.charAt(i) : Character.toLowerCase(name.charAt(i)));
      }
    }
    return camel.toString();
  }
}
