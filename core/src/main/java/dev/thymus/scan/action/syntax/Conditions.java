package dev.thymus.scan.action.syntax;

import dev.thymus.scan.action.syntax.SqlLexer.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Recognises the WHERE clauses that are written to match every row. */
final class Conditions {
  private static final Set<String> AFTER_FILTER = Set.of("returning", "order", "limit", "end");
  private static final Set<String> ALWAYS = Set.of("true", "1", "not false", "not 0");
  private static final int LONGEST_TERM = 6;

  private Conditions() {}

  static List<Token> withoutVacuousFilter(List<Token> statement) {
    for (int where = 1; where < statement.size(); where++) {
      if (statement.get(where).key().equals("where")) {
        int end = where + 1;
        while (end < statement.size() && !AFTER_FILTER.contains(statement.get(end).key())) {
          end++;
        }
        boolean limited = statement.stream().anyMatch(token -> token.key().equals("limit"));
        return !limited && alwaysHolds(statement.subList(where + 1, end))
            ? statement.subList(0, where)
            : statement;
      }
    }
    return statement;
  }

  /** Whether, in one of the alternatives between ORs, every term between ANDs holds. */
  static boolean alwaysHolds(List<Token> condition) {
    boolean all = true;
    int start = 0;
    for (int i = 0; i <= condition.size(); i++) {
      String key = i < condition.size() ? condition.get(i).key() : "or";
      if (key.equals("and") || key.equals("or")) {
        all = all && holds(condition.subList(start, i));
        start = i + 1;
        if (key.equals("or") && all) {
          return true;
        }
        all |= key.equals("or");
      }
    }
    return false;
  }

  private static boolean holds(List<Token> term) {
    if (term.isEmpty() || term.size() > LONGEST_TERM) {
      return false;
    }
    String text = term.stream().map(Token::text).collect(Collectors.joining(" "));
    if (ALWAYS.contains(text) || text.endsWith(" like %") || text.equals("id is not null")) {
      return true;
    }
    String left = term.getFirst().text();
    String right = term.getLast().text();
    String operator =
        term.size() < 3
            ? ""
            : term.subList(1, term.size() - 1).stream()
                .map(Token::key)
                .collect(Collectors.joining());
    if (isNumber(left) && isNumber(right)) {
      int order = Long.compare(Long.parseLong(left), Long.parseLong(right));
      return order == 0
          ? Set.of("=", "==", "<=", ">=").contains(operator)
          : operator.equals("!=") || operator.contains(order < 0 ? "<" : ">");
    }
    boolean same = left.equals(right) && term.getFirst().kind() == term.getLast().kind();
    return (same && operator.equals("=") && !left.equals("()"))
        || (left.equals("id")
            && operator.startsWith(">")
            && (right.equals("0") || operator.endsWith("-")));
  }

  private static boolean isNumber(String text) {
    return !text.isEmpty()
        && text.length() < 18
        && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }
}
