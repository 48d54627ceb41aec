package dev.thymus.scan;

/**
 * One thing that a scanner found.
 *
 * @param rule the rule's id, such as {@code secret.card}
 * @param category the kind of thing, such as {@code instruction_override}
 * @param reason a sentence for a person; it never quotes a secret
 * @param start where it begins in the scanned text, in UTF-16 units
 * @param end where it ends, exclusive
 */
public record Finding(String rule, String category, String reason, int start, int end) {}
