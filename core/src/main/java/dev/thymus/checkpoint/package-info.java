/**
 * The one place where every door's events are judged: an event and a snapshot give a verdict and
 * changes.
 */
@NullMarked
package dev.thymus.checkpoint;

import org.jspecify.annotations.NullMarked;
