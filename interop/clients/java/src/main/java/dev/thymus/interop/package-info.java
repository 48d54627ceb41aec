/** Tours the official servers behind Thymus with the Java SDK's two clients, for the suite. */
@NullMarked
package dev.thymus.interop;

import org.jspecify.annotations.NullMarked;
