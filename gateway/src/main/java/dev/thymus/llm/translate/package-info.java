/** Rewrites an OpenAI client's request for a provider that speaks another protocol. */
@NullMarked
package dev.thymus.llm.translate;

import org.jspecify.annotations.NullMarked;
