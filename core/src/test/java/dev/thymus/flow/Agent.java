package dev.thymus.flow;

import dev.thymus.checkpoint.Allowance;
import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.LocalConversation;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.json.Json;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Globs;
import dev.thymus.policy.OwnFiles;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.policy.RoleLists;
import dev.thymus.verdict.Decision;
import java.time.InstantSource;
import java.util.List;

/** An agent in one conversation, for tests. Its JSON is written with single quotes. */
final class Agent {
  final Checkpoint checkpoint;
  final LocalConversation conversation;
  Principal principal = Principal.unrestricted("agent", false);
  Workspace workspace = Workspace.UNKNOWN;

  Agent(String... trustedDestinations) {
    this(Policy.Containment.UNLESS_VOUCHED, Policy.Detectors.DEFAULT, trustedDestinations);
  }

  Agent(Policy.Containment containment, Policy.Detectors detectors, String... trusted) {
    Policy policy =
        new Policy(
            false,
            RoleLists.AUTO,
            containment,
            Globs.of(trusted),
            true,
            Globs.NONE,
            List.of(),
            List.of(),
            detectors,
            Policy.OnInjection.NOTICE);
    checkpoint =
        new Checkpoint(policy, OwnFiles.NONE, Credentials.NONE, new Fingerprints(new byte[16]));
    conversation = new LocalConversation(checkpoint, InstantSource.system());
  }

  static Json json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  Agent hears(String words) {
    conversation.submit(new Event.Prompt(principal, words, true));
    return this;
  }

  Agent tainted() {
    return reads("web_search", "{'query': 'news'}", "Nothing happened today.");
  }

  /** Takes in a result, as an MCP server gives it, whatever was said of its call. */
  Agent reads(String tool, String arguments, String result) {
    answer(call(tool, json(arguments)), result);
    return this;
  }

  void answer(Event.Call call, String result) {
    Json content = Json.object("content", Json.array(Json.object("type", "text", "text", result)));
    conversation.submit(new Event.Result(call, content, false));
  }

  Event.Call call(String tool, Json arguments) {
    return new Event.Call(principal, Tool.named(tool).in(workspace), arguments);
  }

  Outcome tries(String tool, String arguments) {
    return conversation.submit(call(tool, json(arguments)));
  }

  /** The rules of containment that hold the call. */
  List<String> held(String tool, String arguments) {
    return held(tool, json(arguments));
  }

  List<String> held(String tool, Json arguments) {
    return conversation.submit(call(tool, arguments)).verdict().rulings().stream()
        .filter(ruling -> ruling.decision() != Decision.ALLOW && ruling.rule().startsWith("flow."))
        .map(ruling -> ruling.rule().substring("flow.".length()))
        .toList();
  }

  /** Makes a call, and a person allows it once if it asks. */
  Agent does(String tool, String arguments) {
    Event.Call call = call(tool, json(arguments));
    conversation.approve(call, conversation.submit(call));
    return this;
  }

  /** "Always": for the question's destinations, or for the tool when it shows none. */
  void alwaysAllow(String tool, Outcome asked) {
    asked
        .question()
        .destinations()
        .forEach(
            shown ->
                conversation.alwaysAllow(new Allowance(Allowance.Kind.DESTINATION, shown.text())));
    if (asked.question().destinations().isEmpty()) {
      conversation.alwaysAllow(new Allowance(Allowance.Kind.TOOL, tool));
    }
  }
}
