/** Finds credentials, private keys and card numbers. */
@NullMarked
package dev.thymus.scan.secret;

import org.jspecify.annotations.NullMarked;
