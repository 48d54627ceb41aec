package dev.thymus.scan.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One normalised text, with its case and accents kept, and the way back to the original. */
public final class Layer {
  private final String text;
  private final List<Offsets> rewrites;
  private final @Nullable Mark source;

  Layer(String text, List<Offsets> rewrites, @Nullable Mark source) {
    this.text = text;
    this.rewrites = rewrites;
    this.source = source;
  }

  public String text() {
    return text;
  }

  /** The text after {@link Characters#fold}, with the same offsets. Each call makes a copy. */
  public String folded() {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = Characters.fold(chars[i]);
    }
    return new String(chars);
  }

  /** The stretch of the original that this layer was decoded from; null for the first layer. */
  public @Nullable Mark source() {
    return source;
  }

  /** Where a span that starts here starts in the original. Decoded spans cover their source. */
  public int originalStart(int start) {
    if (source != null) {
      return source.start();
    }
    for (int i = rewrites.size() - 1; i >= 0; i--) {
      start = rewrites.get(i).start(start);
    }
    return start;
  }

  /** Where a span that ends here, exclusive, ends in the original. */
  public int originalEnd(int end) {
    if (source != null) {
      return source.end();
    }
    for (int i = rewrites.size() - 1; i >= 0; i--) {
      end = rewrites.get(i).end(end);
    }
    return end;
  }

  Layer rewritten(String text, Offsets offsets) {
    Offsets[] all = rewrites.toArray(new Offsets[rewrites.size() + 1]);
    all[rewrites.size()] = offsets;
    return new Layer(text, List.of(all), source);
  }
}
