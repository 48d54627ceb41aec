/** Sample MCP servers, a scripted agent, and the story of one injection that they act out. */
@NullMarked
package dev.thymus.demo;

import org.jspecify.annotations.NullMarked;
