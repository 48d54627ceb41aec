/**
 * The MCP door: serves clients of every revision over stdio and HTTP, and relays their calls
 * through the runner.
 */
@NullMarked
package dev.thymus.mcp.inbound;

import org.jspecify.annotations.NullMarked;
