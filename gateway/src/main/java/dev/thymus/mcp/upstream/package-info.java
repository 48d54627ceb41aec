/**
 * The MCP servers behind Thymus: reaching them, keeping them alive, and knowing what they offer.
 */
@NullMarked
package dev.thymus.mcp.upstream;

import org.jspecify.annotations.NullMarked;
