package dev.thymus.scan.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.thymus.scan.text.Text;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Turns the examples of a rule file into tests, one for each rule. */
public final class RuleExamples {
  private RuleExamples() {}

  /** Runs the examples against the bare patterns. */
  public static Stream<DynamicTest> of(Class<?> owner, String name) {
    RuleSet rules = RuleSet.load(owner, name);
    return of(
        owner,
        name,
        text -> rules.match(Text.of(text)).all().stream().map(m -> m.rule().id()).toList());
  }

  /** Runs the examples against a scanner, given as the ids of the rules that it finds in a text. */
  public static Stream<DynamicTest> of(
      Class<?> owner, String name, Function<String, List<String>> found) {
    return RuleFile.read(owner, name).entries().stream()
        .map(entry -> dynamicTest(entry.rule().id(), () -> check(entry, found)));
  }

  private static void check(RuleFile.Entry entry, Function<String, List<String>> found) {
    String id = entry.rule().id();
    assertThat(entry.matches())
        .as("examples that %s must match", id)
        .isNotEmpty()
        .allSatisfy(text -> assertThat(found.apply(text)).contains(id));
    assertThat(entry.clean())
        .as("examples that %s must not match", id)
        .isNotEmpty()
        .allSatisfy(text -> assertThat(found.apply(text)).doesNotContain(id));
  }
}
