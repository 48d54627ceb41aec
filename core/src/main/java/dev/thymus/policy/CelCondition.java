package dev.thymus.policy;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A compiled {@link Condition}. */
record CelCondition(CelRuntime.Program program, boolean readsTaint) implements Condition {
  private static final int MOST_ITERATIONS = 100_000;

  private static final Cel CEL =
      CelFactory.plannerCelBuilder()
          .setOptions(
              CelOptions.current()
                  .enableHeterogeneousNumericComparisons(true)
                  .comprehensionMaxIterations(MOST_ITERATIONS)
                  .build())
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addCompilerLibraries(CelExtensions.strings())
          .addRuntimeLibraries(CelExtensions.strings())
          .addVar("tool", SimpleType.STRING)
          .addVar("args", MapType.create(SimpleType.STRING, SimpleType.DYN))
          .addVar("principal", SimpleType.STRING)
          .addVar("tainted", SimpleType.BOOL)
          .setResultType(SimpleType.BOOL)
          .build();

  static Condition compile(String source) {
    try {
      return new CelCondition(
          CEL.createProgram(CEL.compile(source).getAst()), source.contains("tainted"));
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().getFirst();
      throw new IllegalArgumentException(
          "%s, at character %d. A condition is true or false, and may use tool, args, principal and tainted"
              .formatted(issue.getMessage(), issue.getSourceLocation().getColumn() + 1),
          e);
    } catch (CelEvaluationException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public Answer test(String tool, Json arguments, String principal, boolean tainted) {
    try {
      Object answer =
          program.eval(
              Map.of(
                  "tool",
                  tool,
                  "args",
                  toCel(arguments),
                  "principal",
                  principal,
                  "tainted",
                  tainted));
      return answer instanceof Boolean holds ? (holds ? Answer.YES : Answer.NO) : Answer.UNKNOWN;
    } catch (CelEvaluationException e) {
      return Answer.UNKNOWN;
    }
  }

  private static Object toCel(Json value) {
    return switch (value) {
      case Json.Text(String text) -> text;
      case Json.Numeral(String digits) -> toNumber(digits);
      case Json.Array(List<Json> items) -> items.stream().map(CelCondition::toCel).toList();
      case Json.Literal literal ->
          literal == Json.Literal.NULL ? NullValue.NULL_VALUE : literal == Json.Literal.TRUE;
      case JsonObject object -> {
        Map<String, Object> entries = new LinkedHashMap<>();
        object.forEach((key, item) -> entries.put(key, toCel(item)));
        yield entries;
      }
    };
  }

  private static Object toNumber(String digits) {
    try {
      return Long.valueOf(digits);
    } catch (NumberFormatException e) {
      return Double.valueOf(digits);
    }
  }
}
