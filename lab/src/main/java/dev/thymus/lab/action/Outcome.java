package dev.thymus.lab.action;

/** Whether a scanner would stop a command, and how long it took to say so. */
record Outcome(boolean flagged, long nanos) {}
