/** Reads each protocol's replies into one set of events, and writes replies of Thymus's own. */
@NullMarked
package dev.thymus.llm.reply;

import org.jspecify.annotations.NullMarked;
