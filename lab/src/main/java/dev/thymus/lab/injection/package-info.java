/** Trains the injection scanner's model, and judges the scanner beside its peers. */
@NullMarked
package dev.thymus.lab.injection;

import org.jspecify.annotations.NullMarked;
