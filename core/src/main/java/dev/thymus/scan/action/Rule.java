package dev.thymus.scan.action;

/**
 * A rule of the rule files.
 *
 * @param name the id without its {@code action.} prefix
 * @param category the name of its file
 */
record Rule(String name, Risk risk, String category, String reason) {
  String id() {
    return "action." + name;
  }
}
