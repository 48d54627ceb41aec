package dev.thymus.flow.text;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records that tools print: JSON, and the YAML that serializers write. A general YAML
 * parser costs more than all the other guards together. This one must read the whole text or it
 * reads none, and what stands inside a string stays there, so that a record's author cannot forge a
 * field. Every scalar becomes a string.
 */
public final class Records {
  private static final int DEEPEST = 64;
  private static final int LONGEST_KEY = 128;

  private final String text;
  private int at;
  private int lineStart;
  private int depth;

  private static final class NotRecords extends RuntimeException {
    NotRecords() {
      super(null, null, false, false);
    }
  }

  private Records(String text) {
    this.text = text;
  }

  /** The text's mapping or list, or null when it is anything else. */
  public static @Nullable Json read(String text) {
    Records reader = new Records(text);
    try {
      reader.skipSpace();
      if (reader.peek() != '{' && reader.peek() != '[' && !reader.atItem() && reader.keyEnd() < 0) {
        return null;
      }
      Json value = reader.node(-1);
      return reader.at == text.length() ? value : null;
    } catch (NotRecords e) {
      return null;
    }
  }

  /** Reads a value that starts here, and moves on to the next thing in the text. */
  private Json node(int parentIndent) {
    require(++depth <= DEEPEST);
    Json value = atItem() ? list() : keyEnd() >= 0 ? mapping() : inline(parentIndent);
    depth--;
    return value;
  }

  private Json list() {
    int indent = column();
    List<Json> items = new ArrayList<>();
    while (column() == indent && atItem()) {
      at++;
      skipSpace();
      items.add(column() > indent ? node(indent) : Json.Literal.NULL);
    }
    return new Json.Array(items);
  }

  private Json mapping() {
    int indent = column();
    Map<String, Json> entries = new LinkedHashMap<>();
    while (column() == indent && !atItem()) {
      int end = keyEnd();
      require(end >= 0);
      String key = isQuote(peek()) ? quoted() : text.substring(at, end);
      at = end + 1;
      int line = lineStart;
      skipSpace();
      Json value;
      if (lineStart == line) {
        value = inline(indent);
      } else {
        boolean nested = column() > indent || (column() == indent && atItem());
        value = nested ? node(indent) : Json.Literal.NULL;
      }
      require(entries.put(key, value) == null);
    }
    return JsonObject.copyOf(entries);
  }

  private Json inline(int parentIndent) {
    if (peek() == '{' || peek() == '[' || isQuote(peek())) {
      Json value = flow();
      require(at == text.length() || text.substring(lineStart, at).isBlank());
      return value;
    }
    // A plain or a block scalar takes every line that is indented further than its parent.
    int start = at;
    int end;
    do {
      int lineEnd = text.indexOf('\n', at);
      end = lineEnd < 0 ? text.length() : lineEnd;
      at = end;
      skipSpace();
    } while (column() > parentIndent);
    return scalar(text.substring(start, end));
  }

  private Json flow() {
    require(++depth <= DEEPEST);
    Json value;
    if (take('[')) {
      List<Json> items = new ArrayList<>();
      while (!take(']')) {
        items.add(flow());
        require(take(',') || peek() == ']');
      }
      value = new Json.Array(items);
    } else if (take('{')) {
      Map<String, Json> entries = new LinkedHashMap<>();
      while (!take('}')) {
        String key = flow().plain();
        require(take(':') && entries.put(key, flow()) == null && (take(',') || peek() == '}'));
      }
      value = JsonObject.copyOf(entries);
    } else if (isQuote(peek())) {
      value = new Json.Text(quoted());
    } else {
      int start = at;
      while (at < text.length() && ",:[]{}\"\n".indexOf(peek()) < 0) {
        at++;
      }
      require(at > start);
      value = scalar(text.substring(start, at));
    }
    skipSpace();
    depth--;
    return value;
  }

  private String quoted() {
    char quote = text.charAt(at++);
    StringBuilder out = new StringBuilder();
    while (true) {
      int close = text.indexOf(quote, at);
      require(close >= 0);
      // Python escapes inside single quotes and YAML does not. Reading on is the safer mistake.
      for (int escape; at <= close && (escape = text.indexOf('\\', at, close)) >= 0; ) {
        out.append(text, at, escape);
        at = escape + 1;
        unescape(out);
      }
      if (at > close) {
        continue;
      }
      int start = at;
      at = close + 1;
      if (quote == '\'' && peek() == quote) {
        out.append(text, start, at++);
      } else {
        return out.isEmpty()
            ? text.substring(start, close)
            : out.append(text, start, close).toString();
      }
    }
  }

  private void unescape(StringBuilder out) {
    char c = text.charAt(at++);
    switch (c) {
      case 'n', 'r' -> out.append('\n');
      case 't' -> out.append('\t');
      case '\n' -> {
        while (peek() == ' ') {
          at++;
        }
      }
      case 'u' -> {
        int unit = 0;
        for (int end = at + 4; at < end && Character.digit(peek(), 16) >= 0; at++) {
          unit = unit * 16 + Character.digit(peek(), 16);
        }
        out.append((char) unit);
      }
      default -> out.append(c);
    }
  }

  private static Json scalar(String raw) {
    String value = raw.strip();
    return value.equals("null") || value.equals("None") ? Json.Literal.NULL : new Json.Text(value);
  }

  /** Where the colon after a key that starts here stands, or -1. */
  private int keyEnd() {
    if (peek() == '{' || peek() == '[') {
      return -1;
    }
    int from = isQuote(peek()) ? text.indexOf(peek(), at + 1) + 1 : at;
    int limit = isQuote(peek()) ? from + 1 : at + LONGEST_KEY;
    for (int i = from;
        i >= at && i < Math.min(limit, text.length()) && text.charAt(i) != '\n';
        i++) {
      if (text.charAt(i) == ':' && endsToken(i + 1)) {
        return i;
      }
    }
    return -1;
  }

  private boolean atItem() {
    return peek() == '-' && endsToken(at + 1);
  }

  private boolean endsToken(int index) {
    return index == text.length() || text.charAt(index) <= ' ';
  }

  /** The column of the next thing, or -1 at the end. */
  private int column() {
    return at == text.length() ? -1 : at - lineStart;
  }

  private boolean take(char expected) {
    boolean found = peek() == expected;
    if (found) {
      at++;
      skipSpace();
    }
    return found;
  }

  private void skipSpace() {
    for (; at < text.length() && text.charAt(at) <= ' '; at++) {
      lineStart = text.charAt(at) == '\n' ? at + 1 : lineStart;
    }
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : '\0';
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new NotRecords();
    }
  }
}
