package dev.thymus.mcp.inbound;

import dev.thymus.checkpoint.Event;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Link;

/**
 * A client's request, made ready for its upstream.
 *
 * @param params as the upstream will get them
 * @param call what the checkpoint judges; it holds all that the client put in the params
 * @param cause the call that the answer is a result of: the same one, or the one that began the
 *     task
 */
record Route(Link link, String method, JsonObject params, Event.Call call, Event.Call cause) {}
