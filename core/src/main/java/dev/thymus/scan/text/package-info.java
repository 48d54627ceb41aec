/** Undoes disguises and encodings before a text is scanned, keeping the way back to its offsets. */
@NullMarked
package dev.thymus.scan.text;

import org.jspecify.annotations.NullMarked;
