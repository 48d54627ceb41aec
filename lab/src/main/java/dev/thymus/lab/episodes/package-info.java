/**
 * Replays recorded agents, to count the attacks that containment stops and the honest work it lets
 * by.
 */
@NullMarked
package dev.thymus.lab.episodes;

import org.jspecify.annotations.NullMarked;
