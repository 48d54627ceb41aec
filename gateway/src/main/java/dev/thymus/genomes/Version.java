package dev.thymus.genomes;

import dev.thymus.scan.reply.SystemPrompt;

/**
 * One immutable state of a genome.
 *
 * @param sha256 of its core
 * @param index the prompt, ready for finding copies of it in replies
 */
public record Version(long number, String sha256, String prompt, SystemPrompt index) {}
