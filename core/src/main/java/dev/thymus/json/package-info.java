/** An immutable JSON tree that keeps key order and number text, so that relaying loses nothing. */
@NullMarked
package dev.thymus.json;

import org.jspecify.annotations.NullMarked;
