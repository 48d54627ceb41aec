/** What an operator configures: principals, role lists, rules and their exceptions. */
@NullMarked
package dev.thymus.policy;

import org.jspecify.annotations.NullMarked;
