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
 * @param workspace where its paths start
 */
public record Tool(
    String name,
    String upstream,
    String localName,
    Kind kind,
    JsonObject definition,
    Workspace workspace) {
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

  public Tool(String name, String upstream, String localName, Kind kind, JsonObject definition) {
    this(name, upstream, localName, kind, definition, Workspace.UNKNOWN);
  }

  /** A tool of which only the name is known. */
  public static Tool named(String name) {
    return new Tool(name, "", name, Kind.TOOL, JsonObject.EMPTY);
  }

  /** The same tool, at work in a project. */
  public Tool in(Workspace project) {
    return new Tool(name, upstream, localName, kind, definition, project);
  }
}
