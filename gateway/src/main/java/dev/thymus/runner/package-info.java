/**
 * The one path from every door through the checkpoint to the store: load, decide, commit, wait for
 * people.
 */
@NullMarked
package dev.thymus.runner;

import org.jspecify.annotations.NullMarked;
