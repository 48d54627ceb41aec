package dev.thymus.runner;

import dev.thymus.approval.Pin;
import dev.thymus.approval.Pins;
import dev.thymus.flow.Tool;
import dev.thymus.store.Sql;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tools that the MCP proxy offers, in any process, found by the names that clients give them
 * before a model. So one policy, and one set of roles, holds for a tool at every door.
 */
record PinnedTools(String stamp, Map<String, Pin> pins) {
  static final PinnedTools NONE = new PinnedTools("", Map.of());

  /** This very object, unless a pin has changed. */
  PinnedTools refreshed(Sql sql) {
    String now =
        sql.query(
                "SELECT count(*) || ' ' || sum(accepted) || ' ' || max(seen) AS stamp FROM pins",
                row -> row.text("stamp"))
            .getFirst();
    return now.equals(stamp) ? this : new PinnedTools(now, Pins.current(sql));
  }

  /** The proxy's tool that a client's is, or null. */
  @Nullable Tool find(Tool declared) {
    String name = declared.name();
    for (int at = 0; at < name.length(); at++) {
      Pin pin =
          at == 0 || "_-.:/".indexOf(name.charAt(at - 1)) >= 0
              ? pins.get(name.substring(at))
              : null;
      if (pin != null && (at == 0 || isPrefixed(declared, name.substring(0, at), pin.tool()))) {
        return pin.tool();
      }
    }
    return null;
  }

  /** Whether the definition is the one that was pinned, and so has been scanned or accepted. */
  boolean accepts(Tool declared) {
    Tool tool = find(declared);
    Pin pin = tool == null ? null : pins.get(tool.name());
    return pin != null
        && !pin.withheld()
        && description(declared).equals(description(pin.tool()))
        && declared
            .definition()
            .child("inputSchema")
            .equals(pin.tool().definition().child("inputSchema"));
  }

  /** An application's own web_search is not an upstream's search, so an ending is not enough. */
  private static boolean isPrefixed(Tool declared, String prefix, Tool offered) {
    return prefix.toLowerCase(Locale.ROOT).matches(".*thymus[_.:/-]+")
        || (prefix.matches("mcp__.+__") && !offered.name().equals(offered.localName()))
        || (!description(offered).isEmpty() && description(declared).equals(description(offered)));
  }

  private static String description(Tool tool) {
    return tool.definition().text("description", "");
  }
}
