package dev.thymus.scan.rule;

import dev.thymus.scan.Finding;
import dev.thymus.scan.text.Layer;

/** A rule's match, with offsets into the layer that holds it. */
public record Match(Rule rule, Layer layer, int start, int end) {
  /** The normalised text that matched. */
  public String text() {
    return layer.text().substring(start, end);
  }

  /** The match, with offsets into the original text. */
  public Finding finding() {
    return new Finding(
        rule.id(),
        rule.category(),
        rule.reason(),
        layer.originalStart(start),
        layer.originalEnd(end));
  }
}
