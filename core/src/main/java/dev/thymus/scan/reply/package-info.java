/** C4: checks a model's reply, whole or as a stream, for signs that an attack has worked. */
@NullMarked
package dev.thymus.scan.reply;

import org.jspecify.annotations.NullMarked;
