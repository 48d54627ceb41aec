/** Reads a shell script, without running it, into the simple commands that it may run. */
@NullMarked
package dev.thymus.scan.shell;

import org.jspecify.annotations.NullMarked;
