package dev.thymus.gsep;

import dev.thymus.json.Json;
import dev.thymus.runner.Runner;
import dev.thymus.scan.Channel;
import dev.thymus.scan.Scan;
import dev.thymus.scan.action.ActionScan;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.injection.InjectionScanner;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScan;
import dev.thymus.scan.reply.ReplyScanner;
import io.vertx.core.Future;

/** The scanners alone, with no policy and no state. A large text is read off the event loop. */
final class Scanners {
  private final InjectionScanner injections = new InjectionScanner();
  private final ReplyScanner replies = new ReplyScanner();
  private final ActionScanner actions = new ActionScanner();
  private final Runner runner;

  Scanners(Runner runner) {
    this.runner = runner;
  }

  Future<Scan> input(String text, Channel channel) {
    return runner.reading(Json.of(text), () -> injections.scan(text, channel));
  }

  /** The context for a reply to this input. */
  Future<ReplyContext> answering(String input, ReplyContext context) {
    return input(input, Channel.USER).map(scan -> context.withInput(input, !scan.clean()));
  }

  Future<ReplyScan> reply(String text, ReplyContext context) {
    return runner.reading(Json.array(text, context.input()), () -> replies.scan(text, context));
  }

  Future<ActionScan> commands(String text) {
    return runner.reading(Json.of(text), () -> actions.scanText(text));
  }

  Future<ActionScan> call(String tool, Json arguments) {
    return runner.reading(arguments, () -> actions.scanCall(tool, arguments));
  }
}
