/** Reads what a request gives a model, in each protocol, and makes Thymus's changes to it. */
@NullMarked
package dev.thymus.llm.request;

import org.jspecify.annotations.NullMarked;
