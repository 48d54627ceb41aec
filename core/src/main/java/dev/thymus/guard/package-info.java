/**
 * The checkpoint for a JVM application that runs its own agent: four calls, with no gateway and no
 * store.
 */
@NullMarked
package dev.thymus.guard;

import org.jspecify.annotations.NullMarked;
