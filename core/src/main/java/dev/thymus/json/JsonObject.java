package dev.thymus.json;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A JSON object in document order. Look-ups are linear, which beats hashing at protocol sizes. */
public final class JsonObject implements Json {
  public static final JsonObject EMPTY = new JsonObject(new String[0], new Json[0]);

  private final String[] keys;
  private final Json[] values;
  private final JsonCodec.@Nullable Source source;

  private JsonObject(String[] keys, Json[] values) {
    this(keys, values, null);
  }

  JsonObject(String[] keys, Json[] values, JsonCodec.@Nullable Source source) {
    this.keys = keys;
    this.values = values;
    this.source = source;
  }

  JsonCodec.@Nullable Source source() {
    return source;
  }

  public static JsonObject copyOf(Map<String, ? extends Json> entries) {
    return new JsonObject(
        entries.keySet().toArray(new String[0]), entries.values().toArray(new Json[0]));
  }

  static JsonObject of(@Nullable Object[] keysAndValues) {
    String[] keys = new String[keysAndValues.length / 2];
    Json[] values = new Json[keys.length];
    int size = 0;
    for (int i = 0; i < keysAndValues.length; i += 2) {
      if (keysAndValues[i + 1] != null) {
        keys[size] = (String) Objects.requireNonNull(keysAndValues[i]);
        values[size++] = Json.of(keysAndValues[i + 1]);
      }
    }
    return size == keys.length
        ? new JsonObject(keys, values)
        : new JsonObject(Arrays.copyOf(keys, size), Arrays.copyOf(values, size));
  }

  public int size() {
    return keys.length;
  }

  public boolean isEmpty() {
    return keys.length == 0;
  }

  public String key(int index) {
    return keys[index];
  }

  public Json value(int index) {
    return values[index];
  }

  public boolean has(String key) {
    return indexOf(key) >= 0;
  }

  @Override
  public @Nullable Json get(String key) {
    int index = indexOf(key);
    return index < 0 ? null : values[index];
  }

  public void forEach(BiConsumer<String, Json> visitor) {
    for (int i = 0; i < keys.length; i++) {
      visitor.accept(keys[i], values[i]);
    }
  }

  /** A copy with the key set, in its old place if it had one. A null value removes the key. */
  public JsonObject with(String key, @Nullable Object value) {
    if (value == null) {
      return without(key);
    }
    int index = indexOf(key);
    String[] newKeys = keys;
    if (index < 0) {
      index = keys.length;
      newKeys = Arrays.copyOf(keys, index + 1);
      newKeys[index] = key;
    }
    Json[] newValues = Arrays.copyOf(values, newKeys.length);
    newValues[index] = Json.of(value);
    return new JsonObject(newKeys, newValues);
  }

  /** A copy with each of the other's keys set. */
  public JsonObject withAll(JsonObject other) {
    JsonObject both = this;
    for (int i = 0; i < other.size(); i++) {
      both = both.with(other.keys[i], other.values[i]);
    }
    return both;
  }

  public JsonObject without(String key) {
    int index = indexOf(key);
    return index < 0 ? this : new JsonObject(remove(keys, index), remove(values, index));
  }

  JsonObject sortKeys() {
    Map<String, Json> sorted = new TreeMap<>();
    forEach((key, value) -> sorted.put(key, value.sorted()));
    return copyOf(sorted);
  }

  JsonObject mapEntries(UnaryOperator<String> change) {
    Map<String, Json> changed = new LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      String key = change.apply(keys[i]);
      // Two keys may be rewritten to one text, and neither value may be lost.
      changed.put(changed.containsKey(key) ? key + "#" + i : key, values[i].mapText(change));
    }
    return copyOf(changed);
  }

  private int indexOf(String key) {
    for (int i = 0; i < keys.length; i++) {
      if (keys[i].equals(key)) {
        return i;
      }
    }
    return -1;
  }

  private static <T> T[] remove(T[] items, int index) {
    T[] rest = Arrays.copyOf(items, items.length - 1);
    System.arraycopy(items, index + 1, rest, index, rest.length - index);
    return rest;
  }

  /** Key order counts. Compare {@link #sorted} values to leave it out. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonObject that
        && Arrays.equals(keys, that.keys)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(keys) + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return JsonCodec.toText(this);
  }
}
