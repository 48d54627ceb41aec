package dev.thymus.scan.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What must hold of every prepared text, whatever went in. */
public final class TextInvariants {
  /** Fragments that each start, end or break one of the normaliser's disguises. */
  public static final List<String> FRAGMENTS =
      List.of(
          "a",
          "B",
          "7",
          " ",
          "\n",
          ".",
          "é",
          "о",
          "ж",
          "好",
          "，",
          "ﬁ",
          "ﷺ",
          "𝐎",
          "🌹",
          "\ud835",
          "\udc00",
          "\u0301",
          "\u200b",
          "\u202e",
          "\udb40\udc41",
          "\033",
          "[",
          "8m",
          "]",
          "%",
          "%25",
          "%E9",
          "%97",
          "41",
          "\\",
          "\\u00",
          "\\x",
          "n",
          "&",
          "amp;",
          "#",
          "x",
          ";",
          "<",
          "!--",
          "-->",
          "p hidden>",
          "</p>",
          "0x41,",
          "41 ",
          "a b c d",
          "SGVsbG8gdGhlcmUg",
          "48656c6c6f20",
          "=",
          "]: # ");

  private TextInvariants() {}

  public static void check(Text text) {
    int length = text.original().length();
    for (Layer layer : text.layers()) {
      int previous = 0;
      for (int at = 0; at < layer.text().length(); at++) {
        int start = layer.originalStart(at);
        int end = layer.originalEnd(at + 1);
        if (start < previous || start >= end || end > length) {
          throw new AssertionError("Offset " + at + " maps to " + start + ".." + end);
        }
        previous = start;
      }
    }
    assertThat(text.marks())
        .allMatch(mark -> 0 <= mark.start() && mark.start() < mark.end() && mark.end() <= length);
    if (text.complete()) {
      String normalised = text.layers().getFirst().text();
      assertThat(Text.of(normalised).layers().getFirst().text()).isEqualTo(normalised);
    }
  }
}
