package dev.thymus.approval;

import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.Row;
import dev.thymus.store.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One definition that a tool, or a server's instructions, has been seen with.
 *
 * @param reason why it is withheld, or "" once it is accepted
 */
public record Pin(String hash, Tool tool, String reason) {
  /**
   * The hash covers the whole definition. It is versioned so that a later method need not flag
   * every tool.
   */
  public static String hashOf(Tool tool) {
    return "1:"
        + Tokens.sha256(
            Json.array(tool.upstream(), tool.localName(), tool.definition().sorted()).toBytes());
  }

  /** A server's instructions, as something to pin. */
  public static Tool instructions(String upstream, String text) {
    return new Tool(
        upstream + ":instructions",
        upstream,
        "",
        Tool.Kind.SERVER,
        Json.object("instructions", text));
  }

  static Pin read(Row row) {
    String localName = row.text("local_name");
    Tool tool =
        new Tool(
            row.text("name"),
            row.text("upstream"),
            localName,
            localName.isEmpty() ? Tool.Kind.SERVER : Tool.Kind.TOOL,
            (JsonObject) Json.parse(row.bytes("definition")));
    return new Pin(row.text("hash"), tool, row.number("accepted") == 1 ? "" : row.text("reason"));
  }

  public boolean withheld() {
    return !reason.isEmpty();
  }

  /** Each value that differs from an earlier definition, as "- path: old" and "+ path: new". */
  public List<String> differenceFrom(JsonObject earlier) {
    Map<String, Json> before = flatten("", earlier, new LinkedHashMap<>());
    List<String> lines = new ArrayList<>();
    flatten("", tool.definition(), new LinkedHashMap<>())
        .forEach(
            (path, value) -> {
              Json old = before.remove(path);
              if (old != null && !old.equals(value)) {
                lines.add("- " + path + ": " + old);
              }
              if (!value.equals(old)) {
                lines.add("+ " + path + ": " + value);
              }
            });
    before.forEach((path, old) -> lines.add("- " + path + ": " + old));
    return lines;
  }

  private static Map<String, Json> flatten(String path, Json value, Map<String, Json> leaves) {
    if (value instanceof JsonObject object && (path.isEmpty() || !object.isEmpty())) {
      // An odd key is quoted, so that two places never share a path and hide a change.
      object.forEach(
          (key, child) ->
              flatten(
                  (path.isEmpty() ? "" : path + ".")
                      + (key.matches("[\\w$-]+") ? key : Json.of(key)),
                  child,
                  leaves));
    } else {
      leaves.put(path, value);
    }
    return leaves;
  }
}
