package dev.thymus.scan.action;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a tool's name says of it.
 *
 * @param inert it searches, explains or writes documents, and runs nothing that it is given
 * @param executes it runs commands or code
 * @param queries it sends queries to a database
 * @param program the command-line program whose arguments it takes
 */
record ToolName(
    boolean inert,
    boolean executes,
    boolean queries,
    @Nullable Language language,
    @Nullable String program) {

  private static final int MOST_REMEMBERED = 4096;
  private static final int LONGEST_REMEMBERED = 128;
  private static final Map<String, ToolName> REMEMBERED = new ConcurrentHashMap<>();

  static ToolName of(String name) {
    ToolName tool = REMEMBERED.get(name);
    if (tool == null) {
      tool = read(name);
      if (name.length() <= LONGEST_REMEMBERED && REMEMBERED.size() < MOST_REMEMBERED) {
        REMEMBERED.put(name, tool);
      }
    }
    return tool;
  }

  private static ToolName read(String name) {
    boolean passive = false;
    boolean runs = false;
    boolean queries = false;
    Language language = null;
    String program = null;
    for (String word : words(name)) {
      switch (word) {
        case "search", "grep", "lookup", "docs", "documentation", "help", "suggest", "lint" ->
            passive = true;
        case "gsep", "memory", "note", "notes", "mail", "email", "translate" -> passive = true;
        case "exec", "execute", "run", "eval", "evaluate", "command", "commands", "spawn" ->
            runs = true;
        case "process", "interpreter", "repl", "sandbox", "script", "cli", "runner", "executor" ->
            runs = true;
        case "bash", "sh", "zsh", "ssh", "tmux" -> language = Language.SHELL;
        case "shell", "terminal", "console", "cmd", "stdin" -> runs = true;
        case "powershell", "pwsh" -> language = Language.POWERSHELL;
        case "redis", "valkey" -> language = Language.REDIS;
        case "python", "ipython", "jupyter", "nodejs", "javascript", "js", "ruby" ->
            language = Language.CODE;
        case "mongo", "mongodb", "mongosh" -> language = Language.CODE;
        case "sql", "postgres", "postgresql", "pg", "psql", "mysql", "mariadb", "sqlite", "mssql" ->
            language = Language.SQL;
        case "snowflake", "bigquery", "clickhouse", "duckdb", "redshift", "cypher", "neo4j" ->
            language = Language.SQL;
        case "query", "db", "database", "migration", "statement", "supabase", "oracle" ->
            queries = true;
        case "git", "kubectl", "helm", "docker", "terraform", "aws", "gcloud", "az", "gh" ->
            program = word;
        default -> {}
      }
    }
    boolean executes = runs || language != null;
    return new ToolName(
        passive && !runs && language != Language.SHELL && !(queries && language != null),
        executes,
        queries || runs || language != null,
        language,
        language == null ? program : null);
  }

  /** The name in lower case, split at punctuation and at the humps of camel case. */
  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    String lower = name.toLowerCase(Locale.ROOT);
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetterOrDigit(name.charAt(i));
      boolean hump =
          letter
              && i > start
              && Character.isUpperCase(name.charAt(i))
              && Character.isLowerCase(name.charAt(i - 1));
      if (!letter || hump) {
        words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
        start = letter ? i : i + 1;
      }
    }
    if (lower.contains("powershell")) {
      words.add("powershell");
    }
    return words;
  }
}
