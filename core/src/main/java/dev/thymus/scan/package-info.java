/** What every scanner shares: findings, the outcome of a scan, and the text of a JSON value. */
@NullMarked
package dev.thymus.scan;

import org.jspecify.annotations.NullMarked;
