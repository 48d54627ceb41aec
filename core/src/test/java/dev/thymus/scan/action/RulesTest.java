package dev.thymus.scan.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the examples in the rule files. */
class RulesTest {
  private record Example(Rule rule, boolean matches, String text) {
    Language language() {
      return switch (rule.category()) {
        case "sql" -> Language.SQL;
        case "code" -> Language.CODE;
        case "windows" -> Language.POWERSHELL;
        default -> Language.SHELL;
      };
    }
  }

  private final ActionScanner scanner = new ActionScanner();

  private static List<Example> examples() {
    List<Example> examples = new ArrayList<>();
    for (String category : Rules.CATEGORIES) {
      Rule rule = null;
      for (String line : Rules.text(category).lines().toList()) {
        String[] words = line.strip().split(" ", 2);
        switch (words[0]) {
          case "rule" -> rule = Rules.named(words[1].split(" ")[0]);
          case "yes", "no" -> examples.add(new Example(rule, words[0].equals("yes"), words[1]));
          case "when" -> assertThat(line).startsWith("  when ");
          default -> assertThat(words[0]).isIn("", "#", "list");
        }
      }
    }
    return examples;
  }

  @TestFactory
  Stream<DynamicTest> examplesMatchAsTheySay() {
    return examples().stream().map(example -> dynamicTest(example.text(), () -> check(example)));
  }

  private void check(Example example) {
    Rule rule = example.rule();
    ActionScan scan = scanner.scanCommand(example.text(), example.language());
    List<String> ids = scan.actions().stream().map(action -> action.finding().rule()).toList();
    if (rule.risk() == Risk.SAFE) {
      assertThat(ids.isEmpty()).as("%s: %s", example, ids).isEqualTo(example.matches());
    } else if (example.matches()) {
      assertThat(ids).as("%s", example).contains(rule.id());
      assertThat(scan.risk()).as("%s: %s", example, ids).isEqualTo(rule.risk());
    } else {
      assertThat(ids).as("%s", example).doesNotContain(rule.id());
      Risk limit = rule.risk() == Risk.CRITICAL ? Risk.CRITICAL : Risk.DESTRUCTIVE;
      assertThat(scan.risk()).as("%s: %s", example, ids).isLessThan(limit);
    }
  }

  @Test
  void everyRuleHasExamplesOfBothKinds() {
    for (boolean matches : List.of(true, false)) {
      assertThat(examples().stream().filter(e -> e.matches() == matches).map(Example::rule))
          .containsAll(Rules.all());
    }
    assertThat(Rules.all()).hasSizeGreaterThan(150);
  }

  @Test
  void examplesAreJudgedTheSameWhenNoLanguageIsGiven() {
    assertThat(examples())
        .filteredOn(example -> !example.rule().name().equals("unparsed"))
        .filteredOn(
            example ->
                scanner.scanText(example.text()).risk()
                    != scanner.scanCommand(example.text(), example.language()).risk())
        .map(Example::text)
        .isEmpty();
  }
}
