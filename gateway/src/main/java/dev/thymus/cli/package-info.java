/** The command line, and the one place where the parts are wired together. */
@NullMarked
package dev.thymus.cli;

import org.jspecify.annotations.NullMarked;
