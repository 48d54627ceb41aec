package dev.thymus.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.thymus.json.Json;
import dev.thymus.policy.Condition.Answer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          args.amount > 500; {"amount": 900}; YES
          args.amount > 500; {"amount": 500.01}; YES
          args.amount > 500; {"amount": 9e30}; YES
          args.amount > 500; {"amount": 99999999999999999999}; YES
          args.amount > 500.5; {"amount": 500}; NO
          args.amount == 500; {"amount": 500.0}; YES
          args.amount > 500; {"amount": "900"}; UNKNOWN
          args.amount > 500; {"amount": null}; UNKNOWN
          args.amount > 500; {}; UNKNOWN
          args.amount == null; {"amount": null}; YES
          args.force; {"force": "yes"}; UNKNOWN
          has(args.amount) && args.amount > 500; {}; NO
          double(args.amount) > 500; {"amount": "90"}; NO
          tool == 'other' && args.amount > 500; {}; NO
          tainted && principal == 'agent'; {}; YES
          args.to.exists(a, !a.lowerAscii().endsWith('@corp.example')); {"to": ["A@CORP.example"]}; NO
          """)
  void answersForACall(String source, String arguments, Answer expected) {
    assertThat(Condition.compile(source).test("refund", Json.parse(arguments), "agent", true))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          arg.amount > 500; undeclared reference
          tool > 5; no matching overload
          tool; bool
          args.amount >; at character
          """)
  void refusesAFaultyExpressionWithItsCause(String source, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Condition.compile(source))
        .withMessageContaining(cause);
  }
}
