/** Who is calling: principals' keys, of which only hashes are stored. */
@NullMarked
package dev.thymus.auth;

import org.jspecify.annotations.NullMarked;
