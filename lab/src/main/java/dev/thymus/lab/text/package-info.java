/** Speed and false alarms of the normaliser, the secret scanner and the reply scanner. */
@NullMarked
package dev.thymus.lab.text;

import org.jspecify.annotations.NullMarked;
