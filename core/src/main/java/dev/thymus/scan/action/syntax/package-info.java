/** Readers that turn SQL, PowerShell, program code and prose into commands. They judge nothing. */
@NullMarked
package dev.thymus.scan.action.syntax;

import org.jspecify.annotations.NullMarked;
