package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * Finds text within base64 and hexadecimal. A run is probed at every alignment, three bytes at a
 * time and far apart, and is decoded only where the bytes read as UTF-8 text. So an image costs a
 * few probes for each line, and text is found even after a prefix or amid binary data.
 */
final class Encodings {
  static final String PAIR_SEPARATORS = " ,:";

  private static final String ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final byte[] BASE64 = new byte[128];

  /** Groups of three bytes that make a text: when they fill their run, and when they do not. */
  private static final int WHOLE_GROUPS = 4;

  private static final int PARTIAL_GROUPS = 8;
  private static final int WRAPPED_LINE = 60;
  private static final int BLOB = 512;

  // The roles of a byte in UTF-8, as bits.
  private static final int SINGLE = 1;
  private static final int LEAD = 2;
  private static final int CONTINUATION = 4;
  private static final byte[] ROLE = new byte[256];
  private static final byte[] SUCCESSORS = new byte[256];

  static {
    for (int b = 0; b < ROLE.length; b++) {
      if (isPrintable(b)) {
        ROLE[b] = SINGLE;
        SUCCESSORS[b] = SINGLE | LEAD;
      } else if (b >= 0xc2 && b <= 0xf3) {
        ROLE[b] = LEAD;
        SUCCESSORS[b] = CONTINUATION;
      } else if (b >= 0x80 && b < 0xc0) {
        ROLE[b] = CONTINUATION;
        SUCCESSORS[b] = SINGLE | LEAD | CONTINUATION;
      }
    }
    Arrays.fill(BASE64, (byte) -1);
    for (int i = 0; i < ALPHABET.length(); i++) {
      BASE64[ALPHABET.charAt(i)] = (byte) i;
    }
    BASE64['-'] = BASE64['+'];
    BASE64['_'] = BASE64['/'];
  }

  private final Rewrite rewrite;
  private final String digits;
  private final int from;
  private final int to;
  private final int start;
  private final int end;

  /** The digits between from and to were written between start and end of the layer. */
  private Encodings(Rewrite rewrite, String digits, int from, int to, int start, int end) {
    this.rewrite = rewrite;
    this.digits = digits;
    this.from = from;
    this.to = to;
    this.start = start;
    this.end = end;
  }

  static void decode(Cues cues, Rewrite rewrite) {
    int read = 0;
    for (int i = 0; i < cues.size(); i++) {
      int start = cues.start(i);
      if (start >= read) {
        switch (cues.cue(i)) {
          case RUN -> read = run(rewrite, start);
          case HEX_PAIRS, HEX_LITERALS -> read = pairs(rewrite, start);
          default -> {}
        }
      }
    }
  }

  static boolean inRun(char c) {
    return c < 128 && BASE64[c] >= 0;
  }

  static int endOfRun(String text, int from) {
    while (from < text.length() && inRun(text.charAt(from))) {
      from++;
    }
    return from;
  }

  private static int run(Rewrite rewrite, int start) {
    String text = rewrite.text;
    int end = endOfRun(text, start);
    int width = end - start;
    StringBuilder lines = null;
    for (int line = start; width >= WRAPPED_LINE && end - line == width; ) {
      line = end + (at(text, end) == '\r' ? 2 : 1);
      if (at(text, line - 1) != '\n' || !continuesBlock(text, line, width)) {
        break;
      }
      if (lines == null) {
        lines = new StringBuilder().append(text, start, end);
      }
      end = endOfRun(text, line);
      lines.append(text, line, end);
    }
    Encodings run =
        lines == null
            ? new Encodings(rewrite, text, start, end, start, end)
            : new Encodings(rewrite, lines.toString(), 0, lines.length(), start, end);
    run.probe(Mark.Kind.BASE64);
    run.probe(Mark.Kind.HEX);
    if (end - start >= BLOB) {
      rewrite.mark(Mark.Kind.BLOB, start, end);
    }
    return end;
  }

  /** Whether a line belongs to the wrapped block above it, and is not the first word after it. */
  private static boolean continuesBlock(String text, int line, int width) {
    int end = endOfRun(text, line);
    int length = end - line;
    return length > 0
        && length <= width
        && (length >= WHOLE_GROUPS * 4
            || at(text, end) == '='
            || (length % 4 == 0 && at(text, end) < ' '));
  }

  /** Bytes written apart, as in "69 67 6e" and "0x69, 0x67, 0x6e". */
  private static int pairs(Rewrite rewrite, int start) {
    String text = rewrite.text;
    StringBuilder digits = new StringBuilder();
    int end = start + 1;
    for (int next = start; ; ) {
      next += text.startsWith("0x", next) ? 2 : 0;
      if (Escapes.hex(text, next, 2) < 0 || Characters.inWord(at(text, next + 2))) {
        break;
      }
      digits.append(text, next, next + 2);
      end = next + 2;
      next = end + 1;
      next += at(text, next) == ' ' ? 1 : 0;
    }
    new Encodings(rewrite, digits.toString(), 0, digits.length(), start, end).probe(Mark.Kind.HEX);
    return end;
  }

  private void probe(Mark.Kind kind) {
    int width = kind == Mark.Kind.HEX ? 6 : 4;
    int alignments = to - from < PARTIAL_GROUPS * width ? 1 : kind == Mark.Kind.HEX ? 2 : 4;
    for (int alignment = 0; alignment < alignments; alignment++) {
      int floor = from + alignment;
      for (int probe = floor; probe + width <= to; probe += PARTIAL_GROUPS * width) {
        if (!isText(group(probe, width))) {
          continue;
        }
        int first = probe;
        while (first - width >= floor && isText(group(first - width, width))) {
          first -= width;
        }
        int last = probe + width;
        while (last + width <= to && isText(group(last, width))) {
          last += width;
        }
        boolean whole = first == from && to - last < width;
        if (last - first >= (whole ? WHOLE_GROUPS : PARTIAL_GROUPS) * width) {
          // The groups on either side may hold the text's first and last bytes.
          emit(kind, first - width >= floor ? first - width : first, Math.min(last + width, to));
        }
        floor = last;
        probe = last - width;
      }
    }
  }

  /** Three bytes, all of them 0xff if a digit does not belong. */
  private int group(int position, int width) {
    if (width == 6) {
      return Escapes.hex(digits, position, 6);
    }
    return BASE64[digits.charAt(position) & 127] << 18
        | BASE64[digits.charAt(position + 1) & 127] << 12
        | BASE64[digits.charAt(position + 2) & 127] << 6
        | BASE64[digits.charAt(position + 3) & 127];
  }

  /** Whether three bytes can stand side by side in printable UTF-8. */
  private static boolean isText(int group) {
    // Without branches, which random bytes would defeat.
    int first = SUCCESSORS[group >> 16 & 0xff] & ROLE[group >> 8 & 0xff];
    int second = SUCCESSORS[group >> 8 & 0xff] & ROLE[group & 0xff];
    return first * second > 0;
  }

  private static boolean isPrintable(int b) {
    return (b >= ' ' && b <= '~') || b == '\n' || b == '\r' || b == '\t';
  }

  private void emit(Mark.Kind kind, int first, int last) {
    int bitsPerDigit = kind == Mark.Kind.HEX ? 4 : 6;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(last - first);
    for (int i = first, bits = 0, held = 0; i < last; i++) {
      int digit = kind == Mark.Kind.HEX ? Escapes.hex(digits, i, 1) : BASE64[digits.charAt(i)];
      bits = bits << bitsPerDigit | Math.max(digit, 0);
      held += bitsPerDigit;
      if (held >= 8) {
        held -= 8;
        int b = bits >> held & 0xff;
        bytes.write(b >= 0x80 || isPrintable(b) ? b : ' ');
      }
    }
    String decoded = bytes.toString(UTF_8);
    if (decoded.chars().filter(c -> c == 0xfffd).count()
        > (first == from && last == to ? 0 : 4) + decoded.length() / 32) {
      return;
    }
    boolean inPlace = to - from == end - start;
    int stop = inPlace ? start + last - from : end;
    for (int padding = 0; padding < 2 && at(rewrite.text, stop) == '='; padding++) {
      stop++;
    }
    rewrite.decoded(kind, inPlace ? start + first - from : start, stop, decoded);
  }
}
