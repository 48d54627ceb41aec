/**
 * The door of the ten gsep tools, with which a workflow or an application has its prompts, replies,
 * calls and results checked.
 */
@NullMarked
package dev.thymus.gsep;

import org.jspecify.annotations.NullMarked;
