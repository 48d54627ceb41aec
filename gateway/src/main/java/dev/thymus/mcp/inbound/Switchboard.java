package dev.thymus.mcp.inbound;

import dev.thymus.mcp.upstream.Upstreams;
import dev.thymus.runner.LocalTools;
import dev.thymus.runner.Runner;
import io.vertx.core.Vertx;

/** The parts that all of the door's calls share. */
record Switchboard(
    Vertx vertx,
    Runner runner,
    Upstreams upstreams,
    Routes routes,
    Parking parking,
    Tasks tasks,
    LocalTools local) {}
