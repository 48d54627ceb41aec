/** Reads values out of text: words, phrases, addresses, links and the fields of records. */
@NullMarked
package dev.thymus.flow.text;

import org.jspecify.annotations.NullMarked;
