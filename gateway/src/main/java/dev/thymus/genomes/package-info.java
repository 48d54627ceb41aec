/**
 * Genomes in the store, for every door: the prompt that a conversation keeps, and the interactions
 * and ratings that say how well it does.
 */
@NullMarked
package dev.thymus.genomes;

import org.jspecify.annotations.NullMarked;
