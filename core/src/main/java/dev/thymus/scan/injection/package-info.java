/** C3: finds text that tries to give the model orders that it has no right to give. */
@NullMarked
package dev.thymus.scan.injection;

import org.jspecify.annotations.NullMarked;
