/**
 * How the injection scanner reads: words to concepts, concepts to features, features to a score.
 * Public for the trainer.
 */
@NullMarked
package dev.thymus.scan.injection.model;

import org.jspecify.annotations.NullMarked;
