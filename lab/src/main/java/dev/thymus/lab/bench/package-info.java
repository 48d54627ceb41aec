/** Measures Thymus beside other gateways: real processes on loopback, driven by wrk. Linux only. */
@NullMarked
package dev.thymus.lab.bench;

import org.jspecify.annotations.NullMarked;
