/** MCP's messages, revisions, headers and line framing, for both sides of the proxy. */
@NullMarked
package dev.thymus.mcp.wire;

import org.jspecify.annotations.NullMarked;
