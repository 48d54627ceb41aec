/**
 * What every HTTP listener and client of Thymus shares: binding, host checks, bounded bodies and
 * event streams.
 */
@NullMarked
package dev.thymus.http;

import org.jspecify.annotations.NullMarked;
