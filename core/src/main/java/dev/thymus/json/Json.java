package dev.thymus.json;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A JSON value. {@code toString} gives its compact JSON text. */
public sealed interface Json permits JsonObject, Json.Array, Json.Text, Json.Numeral, Json.Literal {
  /** The deepest nesting that {@link #parse} accepts. */
  int MAX_DEPTH = 200;

  /** A JSON array. */
  record Array(List<Json> items) implements Json {
    @Override
    public String toString() {
      return JsonCodec.toText(this);
    }
  }

  /** A JSON string. */
  record Text(String value) implements Json {
    @Override
    public String toString() {
      return JsonCodec.toText(this);
    }
  }

  /** A JSON number, exactly as it was written. */
  record Numeral(String digits) implements Json {
    @Override
    public String toString() {
      return digits;
    }
  }

  /** {@code true}, {@code false} or {@code null}. */
  enum Literal implements Json {
    TRUE,
    FALSE,
    NULL;

    @Override
    public String toString() {
      return JsonCodec.toText(this);
    }
  }

  /**
   * Parses one UTF-8 value.
   *
   * @throws MalformedJsonException on bad syntax, a duplicate key or nesting past {@link
   *     #MAX_DEPTH}
   */
  static Json parse(byte[] bytes) {
    return JsonCodec.read(bytes);
  }

  static Json parse(String text) {
    return parse(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Converts a string, number, boolean, iterable of those, or null. */
  static Json of(@Nullable Object value) {
    return switch (value) {
      case null -> Literal.NULL;
      case Json json -> json;
      case String text -> new Text(text);
      case Boolean flag -> flag ? Literal.TRUE : Literal.FALSE;
      case Number number -> new Numeral(number.toString());
      case List<?> items -> new Array(items.stream().map(Json::of).toList());
      default -> throw new IllegalArgumentException("not a JSON value: " + value.getClass());
    };
  }

  static Json array(Object... items) {
    return of(Arrays.asList(items));
  }

  /** An object from alternating keys and values. A null value leaves its key out. */
  static JsonObject object(@Nullable Object... keysAndValues) {
    return JsonObject.of(keysAndValues);
  }

  /** The value under the key, or null when there is none or this is not an object. */
  default @Nullable Json get(String key) {
    return null;
  }

  /** The string under the key, or null. */
  default @Nullable String text(String key) {
    return get(key) instanceof Text(String value) ? value : null;
  }

  default String text(String key, String fallback) {
    return get(key) instanceof Text(String value) ? value : fallback;
  }

  /** The number under the key, rounded toward zero. */
  default long whole(String key, long fallback) {
    return get(key) instanceof Numeral(String digits)
        ? (long) Double.parseDouble(digits)
        : fallback;
  }

  default boolean isTrue(String key) {
    return get(key) == Literal.TRUE;
  }

  /** The object under the key, or an empty one. */
  default JsonObject child(String key) {
    return get(key) instanceof JsonObject object ? object : JsonObject.EMPTY;
  }

  /** The items of the array under the key, or none. */
  default List<Json> list(String key) {
    return get(key) instanceof Array(List<Json> items) ? items : List.of();
  }

  /** A string's own characters, or any other value's JSON text. */
  default String plain() {
    return this instanceof Text(String value) ? value : toString();
  }

  /**
   * One line of UTF-8. An unchanged object may keep the spacing and escapes that it was read with.
   */
  default byte[] toBytes() {
    return JsonCodec.write(this, true);
  }

  /** The same value with every object's keys sorted, for hashing. */
  default Json sorted() {
    return switch (this) {
      case JsonObject object -> object.sortKeys();
      case Array(List<Json> items) -> new Array(items.stream().map(Json::sorted).toList());
      default -> this;
    };
  }

  /** Visits every key, string and number, in document order. */
  default void forEachText(Consumer<String> visitor) {
    switch (this) {
      case Text(String value) -> visitor.accept(value);
      case Numeral(String digits) -> visitor.accept(digits);
      case Array(List<Json> items) -> items.forEach(item -> item.forEachText(visitor));
      case JsonObject object -> {
        for (int i = 0; i < object.size(); i++) {
          visitor.accept(object.key(i));
          object.value(i).forEachText(visitor);
        }
      }
      case Literal _ -> {}
    }
  }

  /** Rewrites what {@link #forEachText} visits, in its order. A changed number becomes a string. */
  default Json mapText(UnaryOperator<String> change) {
    return switch (this) {
      case Text(String value) -> new Text(change.apply(value));
      case Numeral(String digits) -> {
        String changed = change.apply(digits);
        yield changed.equals(digits) ? this : new Text(changed);
      }
      case Array(List<Json> items) ->
          new Array(items.stream().map(item -> item.mapText(change)).toList());
      case JsonObject object -> object.mapEntries(change);
      case Literal _ -> this;
    };
  }
}
