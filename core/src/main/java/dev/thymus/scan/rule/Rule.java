package dev.thymus.scan.rule;

import java.util.List;

/**
 * A rule of a {@link RuleFile}.
 *
 * @param tags words whose meaning is up to the scanner that owns the rule
 */
public record Rule(String id, String category, String reason, List<String> tags) {}
