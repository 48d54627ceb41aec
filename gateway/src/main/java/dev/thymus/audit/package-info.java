/** The append-only, hash-chained record of everything that was judged or decided. */
@NullMarked
package dev.thymus.audit;

import org.jspecify.annotations.NullMarked;
