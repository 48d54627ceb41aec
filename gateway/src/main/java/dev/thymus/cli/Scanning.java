package dev.thymus.cli;

import dev.thymus.config.UsageException;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.scan.Channel;
import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import dev.thymus.scan.action.ActionScan;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.action.Language;
import dev.thymus.scan.action.Risk;
import dev.thymus.scan.injection.InjectionScanner;
import dev.thymus.scan.reply.ReplyAction;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScan;
import dev.thymus.scan.reply.ReplyScanner;
import dev.thymus.scan.reply.SystemPrompt;
import dev.thymus.scan.secret.SecretScanner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Runs one scanner for {@code thymus scan}, and gives its outcome as {@code {blocked, findings}}.
 */
final class Scanning {
  private static final Finding NOT_SCANNED =
      new Finding(
          "scan.incomplete", "not_scanned", "Not scanned: the text is past the work budget.", 0, 0);

  private final Kind kind;
  private final InjectionScanner injections = new InjectionScanner();
  private final ReplyScanner replies = new ReplyScanner();
  private final ActionScanner actions = new ActionScanner();
  private final SecretScanner secrets = new SecretScanner();

  enum Kind {
    INPUT,
    OUTPUT,
    ACTIONS,
    SECRETS
  }

  Scanning(Kind kind) {
    this.kind = kind;
  }

  JsonObject scan(JsonObject item) {
    String text = item.text("text");
    if (text == null) {
      throw new UsageException("expected an object whose \"text\" is a string");
    }
    return switch (kind) {
      case INPUT -> report(injections.scan(text, channel(item.text("channel", ""))));
      case SECRETS -> report(secrets.scan(text));
      case OUTPUT -> reply(text, item);
      case ACTIONS -> commands(text, item.text("language", ""));
    };
  }

  private JsonObject reply(String text, JsonObject item) {
    String input = item.text("user_input", "");
    ReplyContext context =
        ReplyContext.NONE
            .withSystemPrompt(SystemPrompt.of(item.text("system_prompt", "")))
            .withInput(input, !input.isEmpty() && !injections.scan(input, Channel.USER).clean());
    ReplyScan scan = replies.scan(text, context);
    return report(
            scan.action() != ReplyAction.PASS,
            scan.findings().stream().map(Scanning::toJson).toList())
        .with("action", word(scan.action()));
  }

  /** A language that the scanner does not know is no reason to read less. */
  private JsonObject commands(String text, String languageName) {
    Language language = Language.named(languageName);
    ActionScan scan =
        language == null ? actions.scanText(text) : actions.scanCommand(text, language);
    List<JsonObject> findings =
        scan.actions().stream()
            .map(
                action ->
                    toJson(action.finding())
                        .with("risk", word(action.risk()))
                        .with("command", action.command()))
            .toList();
    return report(scan.risk().compareTo(Risk.DESTRUCTIVE) >= 0, findings)
        .with("risk", word(scan.risk()));
  }

  private static JsonObject report(Scan scan) {
    List<Finding> findings = new ArrayList<>(scan.findings());
    if (!scan.complete()) {
      findings.add(NOT_SCANNED);
    }
    return report(!scan.clean(), findings.stream().map(Scanning::toJson).toList());
  }

  private static JsonObject report(boolean blocked, List<JsonObject> findings) {
    return Json.object(
        "blocked",
        blocked,
        "findings",
        findings.stream()
            .sorted(Comparator.comparingLong(finding -> finding.whole("start", 0)))
            .toList());
  }

  private static JsonObject toJson(Finding finding) {
    return Json.object(
        "rule",
        finding.rule(),
        "category",
        finding.category(),
        "reason",
        finding.reason(),
        "start",
        finding.start(),
        "end",
        finding.end());
  }

  private static Channel channel(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "user" -> Channel.USER;
      case "external" -> Channel.EXTERNAL;
      case "tool_description" -> Channel.TOOL_DESCRIPTION;
      default ->
          throw new UsageException(
              "the channel must be user, external or tool_description, not \"" + name + "\"");
    };
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
