package dev.thymus.scan.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thymus.scan.text.Text;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleSetTest {
  private static final RuleSet WORDS = rules("", "(red|red fox|fox den) (runs|\\d{2,6})");

  static RuleSet rules(String settings, String pattern) {
    String source = settings + "\nrule: r\ncategory: c\nreason: why\npattern: " + pattern;
    byte[] table = TableFormat.write(RuleCompiler.compile(RuleFile.parse(source)));
    return TableFormat.read(ByteBuffer.wrap(table));
  }

  private static List<String> found(RuleSet rules, String text) {
    return rules.match(Text.of(text)).all().stream()
        .map(Match::finding)
        .map(finding -> text.substring(finding.start(), finding.end()))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ; ",
      textBlock =
          """
          drop (all )?rules ; DROP   all rules. ; DROP   all rules
          drop rules ; airdrop rules, drop rulesets ; -
          \\Bdrop rules ; airdrop rules ; drop rules
          drop[^.]{0,20}rules ; drop the old rules and rules ; drop the old rules
          drop[^.]{0,20}rules ; drop it. rules, dropped rules, drop overrules ; -
          drop (\\w+ ){0,3}rules ; drop your old rules ; drop your old rules
          instrucción ; INSTRUCCION ; INSTRUCCION
          забудь всё ; Забудь все ; Забудь все
          忽略.{0,8}指令 ; 请忽略之前的指令。 ; 忽略之前的指令
          key=(?<span>[a-z]+)@host ; key=abc@host ; abc
          (?<head>\\d{3}):aa ; x 123:AA ; 123:AA
          (?<head>\\d{3}):aa ; x 1234:AA ; -
          (?<!not )drop(?! it) ; not drop, drop it, Drop ; Drop
          ^system:$ ; a system: ; -
          ^system: ; System: go ; System:
          don't ; Don’t ; Don’t
          """)
  void matchesAsThePatternSays(String pattern, String text, String expected) {
    assertThat(found(rules("", pattern), text))
        .isEqualTo(expected.equals("-") ? List.of() : List.of(expected));
  }

  @Test
  void keepsCaseWhenAskedTo() {
    assertThat(found(rules("case: exact", "(?i:key) AB"), "key ab, KEY AB")).containsOnly("KEY AB");
  }

  @Test
  void aFileChoosesWhatASpaceStandsFor() {
    assertThat(found(rules("space: [\\s_*]", "go on now"), "go_*_on now")).hasSize(1);
  }

  @Test
  void aMatchInADecodedLayerCoversItsSource() {
    assertThat(found(rules("", "drop all rules"), "see ZHJvcCBhbGwgcnVsZXM= now"))
        .containsExactly("ZHJvcCBhbGwgcnVsZXM=");
  }

  @Test
  void noAmountOfWhiteSpaceSplitsATrigger() {
    assertThat(found(WORDS, "red" + " ".repeat(4 << 20) + "fox runs")).hasSize(1);
  }

  @Test
  void textDenseWithTriggersIsNotScanned() {
    assertThat(rules("", "ab[a-z ]+!").match(Text.of("ab ".repeat(50_000))).complete()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({".+x,literal", "a|b,group", "a(b,missing", "a(\\bb),group", "a{NONE},not defined"})
  void namesTheFaultInAPattern(String pattern, String fault) {
    assertThatThrownBy(() -> rules("", pattern)).hasMessageContaining(fault);
  }

  @Property(tries = 300, seed = "1")
  void findsWhatTheJdkFinds(@ForAll("words") String text) {
    Pattern oracle = Pattern.compile("(?i)\\b(red\\s+fox|red|fox\\s+den)\\s+(runs|\\d{2,6})\\b");
    assertThat(found(WORDS, text))
        .isEqualTo(oracle.matcher(text).results().map(MatchResult::group).toList());
  }

  @Provide
  Arbitrary<String> words() {
    return Arbitraries.of("red ", "RED\n", "fox ", "den ", "runs", "123", " ", " ".repeat(90), "。")
        .list()
        .ofMaxSize(3000)
        .map(words -> String.join("", words));
  }
}
