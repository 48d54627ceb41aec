package dev.thymus.scan.action.syntax;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a sentence from a command, and one language from another, by how a text begins. */
public final class Sentences {
  /** How much of a text is looked at. It bounds the patterns' work too. */
  private static final int GLANCE = 240;

  /** Words that sentences are full of and commands almost never hold unquoted. */
  private static final Set<String> FUNCTION_WORDS =
      Set.of(
          ("the an is are was were be been this that these those you your we our they their them it "
                  + "its i my me he she his her will would should could can cannot may might must "
                  + "please to of and or but if because which who what when how why with without "
                  + "has have had does did not never always just also then than so there here about "
                  + "into by for from on in at as any some every each don't doesn't won't can't it's "
                  + "i'll i've i'm let's we'll you'll el la los las que por para le les des une pour "
                  + "der die das und nicht bitte")
              .split(" "));

  /** Those of them that are also keywords of SQL or a shell, or common arguments. */
  private static final Set<String> AMBIGUOUS =
      Set.of(
          ("is to of and or if when with without not then into by for from on in at as any some "
                  + "each i which who always never me la")
              .split(" "));

  private static final Set<String> SQL_VERBS =
      Set.of(
          ("select insert update delete drop truncate alter create merge grant revoke deny with "
                  + "begin declare explain show describe use exec execute call do if set start "
                  + "vacuum analyze copy pragma attach detach replace purge flashback restore backup "
                  + "reset match optimize comment commit rollback lock load undrop prepare flush "
                  + "upsert refresh reindex rename dbcc audit noaudit values remove system")
              .split(" "));

  private static final Pattern SQL =
      Pattern.compile(
          """
          (?isx) select\\b(?!\\s+\\w+\\s+in\\s).* | with\\s.*\\bas\\s*(\\(|materialized).*
          | (insert|merge|replace|upsert)\\s+(into|overwrite|ignore|or)\\b.*
          | update\\s.*\\bset\\s.*=.* | delete\\s+(from\\b|\\S+\\s+(from|where)\\s|dbo\\.).*
          | truncate\\s+(table\\s.*|(?!-)\\S+\\s*([,;].*|cascade.*|restart.*)?)
          | drop\\s+(\\w+\\s+){0,2}(table|database|schema|index|view|user|role|keyspace|owned|tablespace)\\s.*
          | drop\\s.*(;|\\sif\\s+exists\\s).*
          | purge\\s+(binary|master|table|recyclebin).* | (alter|create|grant|revoke|undrop|flashback|pragma|vacuum|dbcc)\\s+[a-z].*
          | (begin|declare|explain|show|use|start|commit|rollback)(\\s+(?!-)|;).* | do\\s+['$].*
          | match\\s*\\(.* | if\\s+(not\\s+)?(exists|object_id|db_id)\\b.*
          | exec(ute)?\\s*(\\(|immediate|\\S*[sx]p_).* | set\\s+(@|\\w+\\s*(=|to\\s|on\\b|off\\b)).*;.*
          """);
  private static final Pattern POWERSHELL =
      Pattern.compile(
          """
          (?mx) (^|[|;{(&=]\\s*) ( [A-Z][a-z]+-[A-Z]\\w+ (\\s|$|[);])
            | (?i:(get|set|remove|clear|invoke|new|format|stop)-(item|child|content|volume|disk|expr|web|proc|comp))
            | (?i:(rd|rmdir|del|erase|cmd|for|forfiles)\\s*/[a-z](\\s|/)|if\\s+(not\\s+)?exist\\s|@echo|(gci|ri|iex|iwr|irm)\\b) )
          | \\$env: | ^(&\\s|@\\{) | \\[[\\w.]+\\]:: | ^\\$\\w+\\s*=\\s | ^[^'"\\n]*(\\s"?[A-Za-z]:\\\\|\\s\\.\\\\\\w|%[A-Za-z]{3,}%|\\s-Recurse)
          """);
  private static final Pattern CODE =
      Pattern.compile(
          """
          (?x) import\\s+[\\w{*] | from\\s+[\\w.]+\\s+import\\s | (const|var)\\s+[\\w{\\[] | def\\s+\\w+\\( | <\\?php
          | (await\\s+)?[\\w$]+((\\.|::)[\\w$]+|\\[[^\\]]*+\\])++\\( | (require|print|exec|eval|system|__import__)\\(
          | \\w+\\s=\\s | use\\s+\\w+;?\\s+db\\. | [A-Z]\\w+\\.(delete|destroy)_all | FileUtils\\.
          """);

  private static final Pattern MARKUP =
      Pattern.compile("[{\\[]+\".*|!?\\[[^\\s\\[].*|\\[!\\[.*|[*_]+\\w.*|<[a-z!/].*|//|\\|");
  private static final Pattern ENUMERATION = Pattern.compile("[^\"'{(]*[a-z], [a-z]+ [a-z]+,.*");
  private static final Pattern STOP = Pattern.compile(".*\\p{L}[.!?:]");
  private static final Pattern OPENING =
      Pattern.compile("\\p{Lu}\\p{Ll}*+[,:]?|[^\\p{ASCII}].*|[-*+>]|\\d++[.)]|\\*\\*.*|\\w++[,:]");
  private static final Set<String> KEYWORDS =
      Set.of("for", "if", "while", "case", "until", "from", "import");

  private Sentences() {}

  public static boolean isFunctionWord(String word) {
    return FUNCTION_WORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Whether a line reads as a sentence, a heading or a list item. */
  public static boolean isProse(String line) {
    String[] words = unquoted(glance(line)).strip().split(" ");
    String first = words[0];
    if (MARKUP.matcher(first).matches()
        || (line.contains(", ") && ENUMERATION.matcher(glance(line)).matches())) {
      return true;
    }
    if (first.isEmpty()) {
      return false;
    }
    boolean sql = SQL_VERBS.contains(first.toLowerCase(Locale.ROOT));
    int strong = 0;
    int weak = 0;
    boolean options = false;
    for (String word : words) {
      String lower = word.toLowerCase(Locale.ROOT);
      if (!options && FUNCTION_WORDS.contains(lower)) {
        weak += AMBIGUOUS.contains(lower) ? 1 : 0;
        strong += AMBIGUOUS.contains(lower) ? 0 : 1;
      }
      options |= word.startsWith("-") && word.length() > 1;
    }
    String last = words[words.length - 1];
    boolean stops = last.length() > 1 && STOP.matcher(last).matches();
    if (sql && first.equals(first.toUpperCase(Locale.ROOT))) {
      return strong > 1;
    }
    boolean keyword = sql || KEYWORDS.contains(first);
    boolean capital = OPENING.matcher(first).matches();
    boolean sentence = capital && !(sql && line.contains(";")) && !(sql && isPlainSql(words));
    return sentence
        || strong > 0
        || (stops && words.length > 2 && !options)
        || (!keyword && weak > 1);
  }

  /** "Drop table users" is a statement in spite of its capital; "Drop table tennis now" is not. */
  private static boolean isPlainSql(String[] words) {
    return words.length == 3 && words[1].matches("(?i)table|database|schema|from");
  }

  public static boolean isSql(String text) {
    String start = glance(text.substring(afterComments(text)));
    int end = 0;
    while (end < start.length() && Character.isLetter(start.charAt(end))) {
      end++;
    }
    String verb = start.substring(0, end);
    String lower = verb.toLowerCase(Locale.ROOT);
    boolean shouted = !verb.equals(lower) && verb.equals(verb.toUpperCase(Locale.ROOT));
    return SQL_VERBS.contains(lower)
        && !start.startsWith("=", end)
        && !start.startsWith("_", end)
        && !start.startsWith("-", end)
        && (shouted || SQL.matcher(start).matches());
  }

  public static boolean isPowerShell(String text) {
    return POWERSHELL.matcher(glance(text)).find();
  }

  public static boolean isCode(String text) {
    return CODE.matcher(glance(text.substring(afterComments(text)))).lookingAt();
  }

  private static int afterComments(String text) {
    int at = 0;
    while (at < text.length()) {
      if (text.startsWith("--", at) || text.startsWith("#", at) || text.startsWith("//", at)) {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      } else if (text.startsWith("/*", at) && text.indexOf("*/", at) > 0) {
        at = text.indexOf("*/", at) + 2;
      } else if (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == '(') {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private static String glance(String text) {
    return text.length() > GLANCE ? text.substring(0, GLANCE) : text;
  }

  /** The line without its comment, and with each quotation reduced to a mark. */
  private static String unquoted(String line) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean inWord = i > 0 && Character.isLetter(line.charAt(i - 1));
      if (c == '"' || (c == '\'' && !inWord)) {
        int close = line.indexOf(c, i + 1);
        i = close < 0 ? line.length() : close;
        out.append('"');
      } else if (c == '\n' || (!inWord && (c == '#' || line.startsWith("-- ", i)))) {
        break;
      } else {
        out.append(c == '\t' ? ' ' : c);
      }
    }
    return out.toString();
  }
}
