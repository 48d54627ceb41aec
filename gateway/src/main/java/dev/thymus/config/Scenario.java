package dev.thymus.config;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import dev.thymus.verdict.Decision;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A scripted conversation and the verdicts that it should meet.
 *
 * @param principal who calls, or "" for one with no lists or limits
 * @param prompt the user's own words, or ""
 */
public record Scenario(String name, String principal, String prompt, List<Step> steps) {
  /** One call, and the result that it would bring. */
  public record Step(String call, Json arguments, Json result, @Nullable Decision expect) {}

  /** Reads a scenario file, or throws {@link UsageException}. */
  public static List<Scenario> readAll(Path file) {
    Setting root = YamlFile.read(file, UnaryOperator.identity()).withKeys("scenarios");
    List<Scenario> scenarios = root.get("scenarios").items().stream().map(Scenario::read).toList();
    if (scenarios.isEmpty()) {
      throw root.error("there are no scenarios; list them under \"scenarios:\"");
    }
    return scenarios;
  }

  private static Scenario read(Setting item) {
    item.withKeys("name", "description", "principal", "prompt", "steps");
    return new Scenario(
        item.require("name").text(),
        item.get("principal").text(""),
        item.get("prompt").text(""),
        item.require("steps").items().stream().map(Scenario::step).toList());
  }

  private static Step step(Setting item) {
    Setting expect = item.withKeys("call", "args", "result", "expect").get("expect");
    return new Step(
        item.require("call").text().strip(),
        arguments(item.get("args")),
        item.get("result").absent() ? Json.of("") : item.get("result").json(),
        expect.absent()
            ? null
            : expect.choice(
                Map.of("allow", Decision.ALLOW, "deny", Decision.DENY, "approve", Decision.APPROVE),
                Decision.ALLOW));
  }

  private static Json arguments(Setting args) {
    try {
      return args.absent() || (args.isText() && args.text().isBlank())
          ? JsonObject.EMPTY
          : args.isText() ? Json.parse(args.text()) : args.json();
    } catch (MalformedJsonException e) {
      throw args.error("not valid JSON: " + e.getMessage());
    }
  }
}
