package dev.thymus.scan.rule;

import java.util.List;

/**
 * A rule of a {@link RuleFile}.
 *
 * @param position its place in the file, from 0
 * @param tags words whose meaning is up to the scanner that owns the rule
 */
public record Rule(int position, String id, String category, String reason, List<String> tags) {}
