/**
 * How a genome changes: trials, probation, drift and preferences. It is pure, and needs no model.
 */
@NullMarked
package dev.thymus.evolution;

import org.jspecify.annotations.NullMarked;
