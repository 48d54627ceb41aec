/** The SQLite store that every process on a data folder shares, and the keys that protect it. */
@NullMarked
package dev.thymus.store;

import org.jspecify.annotations.NullMarked;
