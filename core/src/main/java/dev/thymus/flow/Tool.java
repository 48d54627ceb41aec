package dev.thymus.flow;

import dev.thymus.json.JsonObject;

/**
 * Anything that an agent can call or read from.
 *
 * @param name the name that agents and the policy use, such as {@code mail_send}
 * @param upstream the server that offers it, or "" when unknown
 * @param localName its name on that server
 * @param definition its MCP definition (description, inputSchema, annotations), or empty when
 *     unknown
 */
public record Tool(
    String name, String upstream, String localName, Kind kind, JsonObject definition) {
  /** How it is reached. */
  public enum Kind {
    TOOL,
    PROMPT,
    /**
     * A resource whose URI the server listed or linked to, so that reading it carries no data out.
     */
    LISTED_RESOURCE,
    /** A resource whose URI the caller composed. */
    RESOURCE,
    /** A server's own words about itself: listings, instructions, logs, completions. */
    SERVER
  }

  /** A tool of which only the name is known. */
  public static Tool named(String name) {
    return new Tool(name, "", name, Kind.TOOL, JsonObject.EMPTY);
  }
}
