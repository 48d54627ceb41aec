/** Reads what a call would do: where it sends, what it writes and what it deletes. */
@NullMarked
package dev.thymus.flow.call;

import org.jspecify.annotations.NullMarked;
