/**
 * The operator's console: a live view of the audit trail, and the place to answer what waits for a
 * person.
 */
@NullMarked
package dev.thymus.console;

import org.jspecify.annotations.NullMarked;
