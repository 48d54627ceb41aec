/**
 * Messages for the operator, on standard error, with nothing in them that a terminal would obey.
 */
@NullMarked
package dev.thymus.log;

import org.jspecify.annotations.NullMarked;
