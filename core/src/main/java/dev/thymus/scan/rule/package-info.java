/** Rules as data: compiled into tables during the build, and matched in one pass over a text. */
@NullMarked
package dev.thymus.scan.rule;

import org.jspecify.annotations.NullMarked;
