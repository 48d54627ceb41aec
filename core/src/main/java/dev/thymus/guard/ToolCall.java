package dev.thymus.guard;

/**
 * A call that a model has asked for.
 *
 * @param arguments a JSON object, as the model wrote it
 */
public record ToolCall(String name, String arguments) {}
