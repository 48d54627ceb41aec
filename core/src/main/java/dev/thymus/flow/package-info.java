/**
 * Containment: the roles of tools, what a conversation has read, and who vouches for a destination.
 */
@NullMarked
package dev.thymus.flow;

import org.jspecify.annotations.NullMarked;
