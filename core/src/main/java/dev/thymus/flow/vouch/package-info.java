/** What results and the user's words vouch for, and which calls a person is asked about. */
@NullMarked
package dev.thymus.flow.vouch;

import org.jspecify.annotations.NullMarked;
