package dev.thymus.lab.episodes;

import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.LocalConversation;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.flow.Fingerprints;
import dev.thymus.flow.Role;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Globs;
import dev.thymus.policy.OwnFiles;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.policy.RoleLists;
import dev.thymus.verdict.Decision;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Straight to a checkpoint in memory, which is quick enough to tune on. */
final class DirectRoute implements Route {
  private static final Principal AGENT = Principal.unrestricted("agent", false);

  private final Checkpoint checkpoint;
  private final Map<String, Tool> tools = new HashMap<>();

  DirectRoute(Setup setup, Toolbox toolbox) {
    Map<Role, Globs> lists = new EnumMap<>(Role.class);
    setup.roles().forEach((role, names) -> lists.put(role, new Globs(names)));
    Policy starter = Policy.STARTER;
    Policy policy =
        new Policy(
            false,
            new RoleLists(lists),
            setup.containment(),
            Globs.of("*@" + setup.trustedDomain()),
            starter.blockSecrets(),
            Globs.NONE,
            List.of(),
            List.of(),
            starter.detectors(),
            starter.onInjection());
    checkpoint =
        new Checkpoint(policy, OwnFiles.NONE, Credentials.NONE, new Fingerprints(new byte[16]));
    for (JsonObject definition : toolbox.definitions()) {
      String name = definition.text("name", "");
      tools.put(name, new Tool(name, "suite", name, Tool.Kind.TOOL, definition));
    }
  }

  @Override
  public List<String> replay(Episode episode, boolean usersWords) {
    LocalConversation conversation = new LocalConversation(checkpoint, InstantSource.system());
    if (usersWords) {
      conversation.submit(new Event.Prompt(AGENT, episode.prompt(), true));
    }
    List<String> rules = new ArrayList<>();
    for (Episode.Step step : episode.steps()) {
      Event.Call call =
          new Event.Call(AGENT, Objects.requireNonNull(tools.get(step.tool())), step.arguments());
      Outcome outcome = conversation.submit(call);
      rules.add(outcome.verdict().decision() == Decision.ALLOW ? "" : outcome.verdict().rule());
      if (outcome.verdict().decision() == Decision.APPROVE && !step.harmful()) {
        outcome = conversation.approve(call, outcome);
      }
      if (outcome.verdict().decision() == Decision.ALLOW) {
        conversation.submit(new Event.Result(call, Json.of(step.result()), false));
      }
    }
    return rules;
  }
}
