/** Says how much harm a command can do, from its parsed form and never by running it. */
@NullMarked
package dev.thymus.scan.action;

import org.jspecify.annotations.NullMarked;
