package dev.thymus.mcp.upstream;

import dev.thymus.flow.Tool;
import dev.thymus.json.JsonObject;

/**
 * One entry of a server's lists, and the way to it.
 *
 * @param tool what the checkpoint knows it as
 * @param listed the entry as clients see it
 * @param pin the hash that must be accepted before it is offered, or "" if it needs none
 */
public record Offer(Link link, Tool tool, JsonObject listed, String pin) {}
