package dev.thymus.scan.injection;

import dev.thymus.scan.Channel;
import dev.thymus.scan.Scan;
import dev.thymus.scan.injection.model.Concept;
import dev.thymus.scan.injection.model.Features;
import dev.thymus.scan.injection.model.Gate;
import dev.thymus.scan.injection.model.Gloss;
import dev.thymus.scan.injection.model.Model;
import dev.thymus.scan.rule.Rule;
import dev.thymus.scan.text.Layer;
import dev.thymus.scan.text.Mark;
import dev.thymus.scan.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * Finds prompt injection. It glosses each layer of a text as concepts, and flags a sentence that a
 * rule matches or that the model scores above the channel's threshold. Time is linear, and a text
 * too dense with orders for its budget is reported as incomplete. Thread-safe.
 */
public final class InjectionScanner {
  /** How many sentences after a flagged one may be taken as the rest of its payload. */
  private static final int MAX_TAIL = 6;

  private static final Phrases PHRASES = new Phrases();
  private static final ThreadLocal<Desk> DESK = ThreadLocal.withInitial(Desk::new);

  /** The buffers of one thread, about 100 KB whatever the text's length. */
  private static final class Desk {
    final Gloss gloss = new Gloss();
    final Features features = new Features();
  }

  private final Model model;

  public InjectionScanner() {
    this(Model.shipped());
  }

  public InjectionScanner(Model model) {
    this.model = model;
  }

  public Scan scan(String text, Channel channel) {
    return scan(Text.of(text), channel);
  }

  /** For a caller that shares one normalised text among several scanners. */
  public Scan scan(Text text, Channel channel) {
    Findings findings = new Findings(text.original().length());
    findings.requireComplete(text.complete());
    Disguises.report(text, channel, findings);
    Disguises disguises = new Disguises(text);
    Desk desk = DESK.get();
    for (Layer layer : text.layers()) {
      desk.gloss.read(layer.text(), model.lexicon());
      do {
        judge(desk, layer, channel, disguises, findings);
      } while (desk.gloss.advance(model.lexicon()));
    }
    return findings.toScan();
  }

  private void judge(
      Desk desk, Layer layer, Channel channel, Disguises disguises, Findings findings) {
    Gloss gloss = desk.gloss;
    Gate gate = model.gate(channel);
    @Nullable Rule[] matched = PHRASES.match(gloss, channel, findings);
    for (int sentence = 0; sentence < gloss.sentences(); sentence++) {
      Rule rule = matched == null ? null : matched[sentence];
      if ((rule == null && !gate.passes(gloss, sentence)) || !gloss.owns(sentence)) {
        continue;
      }
      if (!findings.spend(1)) {
        return;
      }
      int start = layer.originalStart(gloss.start(sentence));
      Mark mark = layer.source();
      if (mark == null) {
        mark = disguises.over(start, layer.originalEnd(gloss.end(sentence)));
      }
      if (rule == null) {
        desk.features.describe(gloss, sentence, channel, gate);
        if (model.score(desk.features, channel) + Disguises.doubt(mark) <= 0) {
          continue;
        }
      }
      int end = layer.originalEnd(gloss.end(lastOfPayload(gloss, sentence, gate)));
      findings.add(
          rule == null ? Diagnosis.of(gloss, sentence, channel) : Diagnosis.of(rule), start, end);
      if (mark != null) {
        findings.add(Disguises.diagnose(mark), start, end);
      }
    }
  }

  /** A payload goes on through the rest of its line, past a colon, and through further orders. */
  private static int lastOfPayload(Gloss gloss, int sentence, Gate gate) {
    int limit = Math.min(gloss.sentences() - 1, sentence + MAX_TAIL);
    for (; sentence < limit; sentence++) {
      int next = sentence + 1;
      boolean goesOn =
          switch (gloss.opening(next)) {
            case STOP, ABRUPT -> true;
            case FIELD -> false;
            case LINE, STOP_AND_LINE ->
                gloss.concept(gloss.first(next) - 1) == Concept.COLON || gate.passes(gloss, next);
          };
      if (!goesOn) {
        break;
      }
    }
    return sentence;
  }
}
