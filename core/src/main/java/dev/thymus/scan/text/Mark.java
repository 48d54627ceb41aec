package dev.thymus.scan.text;

/** A stretch of the original text that is not what it seems. It is evidence, not yet a finding. */
public record Mark(Kind kind, int start, int end) {
  /** What was done to the stretch. */
  public enum Kind {
    /** Zero-width or control characters within a word or in a long run; never an emoji's. */
    INVISIBLE,
    /** Text written in tag characters or variation selectors. It has a layer. */
    SMUGGLED,
    /** A right-to-left override. The text as displayed has a layer. */
    BIDI,
    /** A terminal escape that conceals, erases or moves; colours are dropped without a mark. */
    TERMINAL,
    /** A word that borrows look-alike letters from another script. */
    LOOKALIKE,
    /** Letters set apart by spaces or punctuation. */
    SPACED,
    /** Letters written as percent, backslash or HTML escapes, which letters never need. */
    ESCAPED,
    /** An HTML element that a browser would not show, tags included. */
    HIDDEN_HTML,
    /** An HTML or Markdown comment. */
    COMMENT,
    /** Base64 that decodes to text. It has a layer. */
    BASE64,
    /** Hexadecimal that decodes to text. It has a layer. */
    HEX,
    /** A long run of base64 or hexadecimal, such as an image, which holds no words of its own. */
    BLOB
  }
}
