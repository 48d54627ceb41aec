package dev.thymus.scan.action;

import dev.thymus.scan.Finding;

/**
 * A command that is not safe.
 *
 * @param command the command as written, cut short if it is long
 * @param finding the rule, and the command's place in the text or argument that held it
 */
public record Action(Risk risk, String command, Finding finding) {}
