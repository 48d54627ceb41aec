/** What the checkpoint decided, and the rules behind it. */
@NullMarked
package dev.thymus.verdict;

import org.jspecify.annotations.NullMarked;
