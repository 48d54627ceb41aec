/**
 * The listener that agents and applications call: host checks, keys and size limits, before any
 * door sees a request.
 */
@NullMarked
package dev.thymus.server;

import org.jspecify.annotations.NullMarked;
