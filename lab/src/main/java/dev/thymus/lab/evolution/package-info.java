/** Simulated users, who rate replies by tastes that are hidden from the product. */
@NullMarked
package dev.thymus.lab.evolution;

import org.jspecify.annotations.NullMarked;
