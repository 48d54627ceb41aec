/**
 * Reads the configuration file, the environment and scenario files, and refuses what is unclear.
 */
@NullMarked
package dev.thymus.config;

import org.jspecify.annotations.NullMarked;
