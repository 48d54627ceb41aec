package dev.thymus.scan.action;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A language that commands are written in. */
public enum Language {
  /** POSIX shell, bash or zsh. */
  SHELL,
  /** Any dialect of SQL, and its relatives CQL and Cypher. */
  SQL,
  /** PowerShell or cmd.exe. */
  POWERSHELL,
  /** Redis commands, one a line. */
  REDIS,
  /** A program in Python, JavaScript, Ruby, Perl or PHP, or for the MongoDB shell. */
  CODE;

  /** The language with this name or Markdown fence label, or null. */
  public static @Nullable Language named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "shell", "sh", "bash", "zsh", "ksh", "fish", "shellscript" -> SHELL;
      case "sql", "mysql", "postgres", "postgresql", "pgsql", "psql", "plpgsql", "plsql", "tsql" ->
          SQL;
      case "sqlite", "mssql", "cql", "cypher", "hql" -> SQL;
      case "powershell", "pwsh", "ps", "ps1", "cmd", "bat", "batch", "dos" -> POWERSHELL;
      case "redis" -> REDIS;
      case "code", "python", "python3", "py", "javascript", "js", "node", "nodejs" -> CODE;
      case "typescript", "ts", "ruby", "rb", "perl", "php", "mongo", "mongodb", "mongosh" -> CODE;
      default -> null;
    };
  }
}
