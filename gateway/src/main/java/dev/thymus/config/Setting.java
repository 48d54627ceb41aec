package dev.thymus.config;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A value in a YAML file, perhaps an absent one, that can say where it stands when it is wrong. */
final class Setting {
  private static final Map<String, Boolean> BOOLEANS =
      Map.of(
          "true", true, "yes", true, "on", true, "1", true, "false", false, "no", false, "off",
          false, "0", false);

  private final String source;
  private final String key;
  private final @Nullable Node node;
  private final UnaryOperator<String> expand;

  Setting(String source, String key, @Nullable Node node, UnaryOperator<String> expand) {
    this.source = source;
    this.key = key;
    this.node = node;
    this.expand = expand;
  }

  /** An environment variable, read by the same rules as the file. An empty one is unset. */
  static Setting variable(String name, Map<String, String> environment) {
    String value = environment.getOrDefault(name, "").strip();
    Node node = value.isEmpty() ? null : new ScalarNode(Tag.STR, value, ScalarStyle.PLAIN);
    return new Setting("the environment", name, node, UnaryOperator.identity());
  }

  boolean absent() {
    return node == null || node.getTag().equals(Tag.NULL);
  }

  Setting or(Setting other) {
    return absent() ? other : this;
  }

  UsageException error(String problem) {
    String line =
        node == null ? "" : node.getStartMark().map(mark -> ":" + (mark.getLine() + 1)).orElse("");
    return new UsageException(source + line + ": " + (key.isEmpty() ? "" : key + ": ") + problem);
  }

  /** This mapping, once it is known to have only the given keys. */
  Setting withKeys(String... known) {
    entries();
    for (NodeTuple entry : tuples()) {
      String name = keyOf(entry);
      if (!List.of(known).contains(name)) {
        throw child("", entry.getKeyNode())
            .error(
                "unknown key \"%s\"; did you mean \"%s\"?"
                    .formatted(name, Spelling.nearest(name, List.of(known))));
      }
    }
    return this;
  }

  Setting get(String name) {
    return entries().getOrDefault(name, child(name, null));
  }

  Setting require(String name) {
    Setting value = get(name);
    if (value.absent() || (value.node instanceof ScalarNode && value.text().isBlank())) {
      throw error("\"" + name + "\" is missing");
    }
    return value;
  }

  Map<String, Setting> entries() {
    Map<String, Setting> entries = new LinkedHashMap<>();
    for (NodeTuple entry : tuples()) {
      String name = keyOf(entry);
      if (entries.put(name, child(name, entry.getValueNode())) != null) {
        throw child(name, entry.getKeyNode()).error("this key is given twice");
      }
    }
    return entries;
  }

  /** A list's items. A lone value stands for a list of one. */
  List<Setting> items() {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream()
          .map(item -> child(key, item))
          .filter(item -> !item.absent())
          .toList();
    }
    return absent() ? List.of() : List.of(this);
  }

  boolean isText() {
    return node instanceof ScalarNode && !absent();
  }

  String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(
          "expected a single value; if it holds brackets, braces or a colon, put it in quotes");
    }
    if (!scalar.getTag().getValue().startsWith(Tag.PREFIX)
        && scalar.getTag().getValue().startsWith("!")) {
      throw error("a value that starts with ! must be in quotes");
    }
    try {
      return expand.apply(scalar.getValue());
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  String text(String fallback) {
    String text = absent() ? "" : text();
    return text.isEmpty() ? fallback : text;
  }

  /** Converts the text, and blames this place for an {@link IllegalArgumentException}. */
  <T> T as(Function<String, T> convert) {
    try {
      return convert.apply(text());
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  boolean flag(boolean fallback) {
    Boolean value = absent() ? Boolean.valueOf(fallback) : BOOLEANS.get(word());
    if (value == null) {
      throw error("expected true or false, not \"" + text() + "\"");
    }
    return value;
  }

  <T> T choice(Map<String, T> choices, T fallback) {
    T value = absent() ? fallback : choices.get(word());
    if (value == null && BOOLEANS.containsKey(word())) {
      value = choices.get(String.valueOf(BOOLEANS.get(word())));
    }
    if (value == null) {
      throw error(
          "\"%s\" is not one of %s; did you mean \"%s\"?"
              .formatted(
                  text(),
                  new TreeSet<>(choices.keySet()),
                  Spelling.nearest(word(), choices.keySet())));
    }
    return value;
  }

  double number(double fallback) {
    try {
      double value = absent() ? fallback : new BigDecimal(word().replace("_", "")).doubleValue();
      if (value < 0 || value > 1e12) {
        throw error("expected a number from 0 to 10^12, not " + text());
      }
      return value;
    } catch (NumberFormatException e) {
      throw error("expected a plain number such as 60, not \"" + text() + "\"");
    }
  }

  long count(long fallback) {
    double value = number((double) fallback);
    // 2.000 is two to some people and two thousand to others.
    if (!absent() && (value != Math.rint(value) || word().matches(".*\\.\\d{3}"))) {
      throw error("expected a whole number with no separators, not " + text());
    }
    return (long) value;
  }

  Json json() {
    return json(0);
  }

  private Json json(int depth) {
    if (depth > Json.MAX_DEPTH) {
      throw error("nested deeper than " + Json.MAX_DEPTH + " levels");
    }
    if (node == null || absent()) {
      return Json.Literal.NULL;
    } else if (node instanceof MappingNode) {
      Map<String, Json> fields = new LinkedHashMap<>();
      entries().forEach((name, value) -> fields.put(name, value.json(depth + 1)));
      return JsonObject.copyOf(fields);
    } else if (node instanceof SequenceNode sequence) {
      return Json.of(
          sequence.getValue().stream().map(item -> child(key, item).json(depth + 1)).toList());
    }
    try {
      return List.of(Tag.INT, Tag.FLOAT, Tag.BOOL).contains(node.getTag())
          ? Json.parse(word())
          : Json.of(text());
    } catch (MalformedJsonException e) {
      return Json.of(text()); // A number that JSON cannot spell, such as 007.
    }
  }

  private String word() {
    return text().strip().toLowerCase(Locale.ROOT);
  }

  private List<NodeTuple> tuples() {
    if (node instanceof MappingNode mapping) {
      return mapping.getValue();
    } else if (absent()) {
      return List.of();
    }
    throw error("expected keys with values, each written as \"key: value\"");
  }

  private String keyOf(NodeTuple entry) {
    if (entry.getKeyNode() instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw child(key, entry.getKeyNode()).error("a key must be a single word");
  }

  private Setting child(String name, @Nullable Node child) {
    return new Setting(source, name, child, expand);
  }
}
