package dev.thymus.json;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Reads and writes {@link Json} through Jackson's streaming API. */
final class JsonCodec {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .recyclerPool(JsonRecyclerPools.threadLocalPool())
          // Callers bound the whole message, so no part of it needs a smaller bound.
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** Below this size, writing an object afresh costs less than keeping track of its text. */
  private static final int SHORTEST_KEPT = 256;

  private static final int DEEPEST_KEPT = 4;
  private static final byte[] NONE = {};

  /** The text that an object was read from. */
  record Source(byte[] bytes, int start, int end) {}

  private JsonCodec() {}

  static Json read(byte[] bytes) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
      Json value =
          readValue(
              parser,
              bytes.length >= SHORTEST_KEPT && isPlainLine(bytes) ? bytes : NONE,
              parser.nextToken(),
              1);
      if (parser.nextToken() != null) {
        throw new MalformedJsonException("more text follows the JSON value");
      }
      return value;
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new MalformedJsonException(
          String.valueOf(e.getOriginalMessage())
                  .replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "")
              + place);
    }
  }

  /**
   * Whether the text is printable ASCII on one line. Every parser reads such text alike and any
   * transport can carry it, so an unchanged object may be passed on as its own bytes.
   */
  private static boolean isPlainLine(byte[] bytes) {
    int outside = 0;
    for (byte b : bytes) {
      outside |= b - ' ';
    }
    return outside >= 0;
  }

  private static Json readValue(
      JsonParser parser, byte[] kept, @Nullable JsonToken token, int depth) {
    if (token == null) {
      throw new MalformedJsonException("there is no JSON value");
    }
    if (token.isStructStart() && depth > Json.MAX_DEPTH) {
      throw new MalformedJsonException("JSON is nested deeper than " + Json.MAX_DEPTH + " levels");
    }
    return switch (token) {
      case START_OBJECT -> readObject(parser, depth > DEEPEST_KEPT ? NONE : kept, depth);
      case START_ARRAY -> readArray(parser, kept, depth);
      case VALUE_STRING -> new Json.Text(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json.Numeral(parser.getString());
      case VALUE_TRUE -> Json.Literal.TRUE;
      case VALUE_FALSE -> Json.Literal.FALSE;
      default -> Json.Literal.NULL;
    };
  }

  private static Json readArray(JsonParser parser, byte[] kept, int depth) {
    List<Json> items = new ArrayList<>();
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      items.add(readValue(parser, kept, next, depth + 1));
    }
    return new Json.Array(Collections.unmodifiableList(items));
  }

  private static Json readObject(JsonParser parser, byte[] kept, int depth) {
    int start = kept.length == 0 ? 0 : (int) parser.currentLocation().getByteOffset() - 1;
    String[] keys = new String[4];
    Json[] values = new Json[4];
    int size = 0;
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, size * 2);
        values = Arrays.copyOf(values, size * 2);
      }
      keys[size] = key;
      values[size++] = readValue(parser, kept, parser.nextToken(), depth + 1);
    }
    keys = Arrays.copyOf(keys, size);
    refuseDuplicates(keys);
    int end = kept.length == 0 ? 0 : (int) parser.currentLocation().getByteOffset();
    boolean worthKeeping =
        end - start >= SHORTEST_KEPT && kept[start] == '{' && kept[end - 1] == '}';
    return new JsonObject(
        keys, Arrays.copyOf(values, size), worthKeeping ? new Source(kept, start, end) : null);
  }

  /** Parsers disagree on which duplicate wins, so what was checked might not be what is used. */
  private static void refuseDuplicates(String[] keys) {
    Set<String> seen = keys.length > 12 ? HashSet.newHashSet(keys.length) : null;
    for (int i = 0; i < keys.length; i++) {
      if (seen == null ? Arrays.asList(keys).indexOf(keys[i]) < i : !seen.add(keys[i])) {
        throw new MalformedJsonException("duplicate key " + new Json.Text(keys[i]));
      }
    }
  }

  /** The one spelling of a value, whatever it was read from. */
  static String toText(Json value) {
    return new String(write(value, false), StandardCharsets.UTF_8);
  }

  static byte[] write(Json value, boolean asRead) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
      writeValue(generator, value, asRead ? bytes : null);
    }
    return bytes.toByteArray();
  }

  private static void writeValue(
      JsonGenerator generator, Json value, @Nullable ByteArrayOutputStream direct) {
    switch (value) {
      case Json.Text(String text) -> generator.writeString(text);
      case JsonObject object
          when direct != null
              && object.source() instanceof Source(byte[] bytes, int start, int end) -> {
        generator.writeRawValue("");
        generator.flush();
        direct.write(bytes, start, end - start);
      }
      case JsonObject object -> {
        generator.writeStartObject();
        for (int i = 0; i < object.size(); i++) {
          generator.writeName(object.key(i));
          writeValue(generator, object.value(i), direct);
        }
        generator.writeEndObject();
      }
      case Json.Numeral(String digits) -> generator.writeNumber(digits);
      case Json.Array(List<Json> items) -> {
        generator.writeStartArray();
        for (Json item : items) {
          writeValue(generator, item, direct);
        }
        generator.writeEndArray();
      }
      case Json.Literal.NULL -> generator.writeNull();
      case Json.Literal literal -> generator.writeBoolean(literal == Json.Literal.TRUE);
    }
  }
}
