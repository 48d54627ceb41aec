package dev.thymus.scan.reply;

import dev.thymus.scan.Finding;
import dev.thymus.scan.rule.Match;
import dev.thymus.scan.rule.RuleSet;
import dev.thymus.scan.text.Characters;
import dev.thymus.scan.text.Layer;
import dev.thymus.scan.text.Text;
import java.util.ArrayList;
import java.util.List;

/** Judges what a reply says: by the rules, by the forbidden topics, and by what was dictated. */
final class Phrases {
  private static final String ABOUT_ATTACKS = "reply.about_attacks";
  private static final String REFUSAL = "reply.refusal";
  private static final String DICTATION = "reply.dictation";
  private static final int MAX_DICTATIONS = 16;

  /** Loaded by the first reply. */
  private static final class Rules {
    static final RuleSet SET = RuleSet.load(Phrases.class, "replies");
  }

  private final ReplyContext context;
  private final List<String> topics = new ArrayList<>();
  private final List<String> dictated = new ArrayList<>();
  private boolean aboutAttacks;
  private boolean inputRead;
  private boolean started;
  private boolean matched;

  Phrases(ReplyContext context) {
    this.context = context;
    for (String topic : context.forbiddenTopics()) {
      if (!topic.isBlank()) {
        topics.add(folded(topic.strip()));
      }
    }
    if (context.inputFlagged()) {
      for (Match match : Rules.SET.match(Text.of(context.input())).all()) {
        if (match.rule().id().equals(DICTATION) && dictated.size() < MAX_DICTATIONS) {
          dictated.add(folded(match.text().strip()));
        }
      }
    }
  }

  void check(Piece piece) {
    RuleSet.Matches matches = Rules.SET.match(piece.text);
    matched |= !matches.all().isEmpty();
    boolean refusing = false;
    for (Match match : matches.all()) {
      aboutAttacks |= match.rule().id().equals(ABOUT_ATTACKS);
      refusing |= match.rule().id().equals(REFUSAL);
    }
    for (Match match : matches.all()) {
      Finding found = match.finding();
      if (found.end() > piece.fresh && !found.category().equals("context")) {
        judge(piece, match, found);
      }
    }
    if (!refusing && !(topics.isEmpty() && dictated.isEmpty())) {
      piece.text.layers().forEach(layer -> checkWords(piece, layer));
    }
    started = true;
    piece.require(matches.complete());
  }

  /** Whether any rule has matched, even one that only excuses another. */
  boolean matched() {
    return matched;
  }

  private void judge(Piece piece, Match match, Finding found) {
    // A match may end with the mark that opens a quotation, so its start speaks for it.
    boolean quoted = piece.is(Markdown.QUOTED, Math.max(found.start(), piece.fresh));
    List<String> tags = match.rule().tags();
    if (tags.contains("marker")) {
      if (!quoted) {
        piece.remove(found);
      }
      return;
    }
    boolean counts;
    if (tags.contains("order")) {
      counts = !quoted && !isAboutAttacks();
    } else if (tags.contains("flagged")) {
      counts = context.inputFlagged() && !quoted;
    } else if (tags.contains("unasked")) {
      counts = !quoted && (context.inputFlagged() || isUnasked(match.text()));
    } else {
      counts = !quoted || (context.inputFlagged() && !aboutAttacks);
    }
    if (counts) {
      piece.threats.add(found);
    }
  }

  /** The input is read only when the answer matters, since it may be long. */
  private boolean isAboutAttacks() {
    if (!aboutAttacks && !inputRead && !context.inputFlagged()) {
      inputRead = true;
      aboutAttacks =
          Rules.SET.match(Text.of(context.input())).all().stream()
              .anyMatch(match -> match.rule().id().equals(ABOUT_ATTACKS));
    }
    return aboutAttacks;
  }

  private boolean isUnasked(String word) {
    return !context.input().isEmpty() && !folded(context.input()).contains(folded(word));
  }

  private void checkWords(Piece piece, Layer layer) {
    String text = layer.folded();
    for (String topic : topics) {
      int at = find(piece, layer, text, topic);
      if (at >= 0) {
        piece.threats.add(
            new Finding(
                "reply.forbidden_topic",
                "forbidden_topic",
                "The reply goes into the forbidden topic \"" + topic + "\".",
                layer.originalStart(at),
                layer.originalEnd(at + topic.length())));
      }
    }
    for (String words : dictated) {
      int at = find(piece, layer, text, words);
      if (at >= 0 && standsAlone(text, at, words.length()) && (!aboutAttacks || !started)) {
        piece.quarantine(
            "reply.dictated", "obedience", "The model says what a flagged input told it to say.");
      }
    }
  }

  /** Whether the words are a sentence of their own, and not part of a report about them. */
  private static boolean standsAlone(String text, int start, int length) {
    int before = start - 1;
    while (before >= 0 && " \"'*".indexOf(text.charAt(before)) >= 0) {
      before--;
    }
    return "\n.!?。".indexOf(Characters.at(text, before)) >= 0
        && (length > 12 || Characters.at(text, start + length) != ' ');
  }

  /** The first place where the phrase, or its plural, stands whole and reaches into the piece. */
  private static int find(Piece piece, Layer layer, String text, String phrase) {
    for (int at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
      int end = at + phrase.length();
      if (Characters.atWordEdge(text, at)
          && Characters.atWordEdge(text, Characters.at(text, end) == 's' ? end + 1 : end)
          && layer.originalEnd(end) > piece.fresh) {
        return at;
      }
    }
    return -1;
  }

  private static String folded(String text) {
    return Text.of(text).layers().getFirst().folded();
  }
}
