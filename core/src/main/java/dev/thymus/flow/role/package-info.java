/** Works out a tool's roles from a catalogue, then from its name, description and schema. */
@NullMarked
package dev.thymus.flow.role;

import org.jspecify.annotations.NullMarked;
