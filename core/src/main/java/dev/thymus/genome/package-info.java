/**
 * A genome is an agent's prompt in layers, under a core that nothing but its operator can change,
 * with what has been measured of it.
 */
@NullMarked
package dev.thymus.genome;

import org.jspecify.annotations.NullMarked;
