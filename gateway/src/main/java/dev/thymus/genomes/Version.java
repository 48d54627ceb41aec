package dev.thymus.genomes;

import dev.thymus.genome.Genes;
import dev.thymus.genome.Prompt;
import dev.thymus.genome.Style;
import dev.thymus.genome.Task;
import dev.thymus.scan.reply.SystemPrompt;

/**
 * One immutable state of a genome.
 *
 * @param sha256 of its core
 * @param core the core's part of the prompt
 * @param index that part, ready for finding copies of it in replies
 */
record Version(long number, String sha256, Prompt core, SystemPrompt index, Genes genes) {
  String prompt(Task task, Style style) {
    return (genes.all().isEmpty() ? core : core.with(genes, task)).with(style).text();
  }
}
