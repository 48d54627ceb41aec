/**
 * What waits for a person: calls that need approval, tool definitions that need acceptance, and the
 * notices about them.
 */
@NullMarked
package dev.thymus.approval;

import org.jspecify.annotations.NullMarked;
