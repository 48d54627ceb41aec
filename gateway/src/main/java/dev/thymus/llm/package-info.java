/** The LLM gateway: stands between a client and a model's provider, in three protocols. */
@NullMarked
package dev.thymus.llm;

import org.jspecify.annotations.NullMarked;
