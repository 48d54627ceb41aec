/** Measures the action scanner. Commands are only ever classified, never run. */
@NullMarked
package dev.thymus.lab.action;

import org.jspecify.annotations.NullMarked;
