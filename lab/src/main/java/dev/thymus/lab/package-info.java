/** Benchmarks, evaluations and training, run as `lab/run COMMAND`. */
@NullMarked
package dev.thymus.lab;

import org.jspecify.annotations.NullMarked;
