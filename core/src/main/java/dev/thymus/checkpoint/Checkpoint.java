package dev.thymus.checkpoint;

import dev.thymus.flow.Fingerprints;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.flow.role.RoleInference;
import dev.thymus.flow.vouch.Vouchers;
import dev.thymus.json.Json;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.OwnFiles;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.policy.TrustedDestinations;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.reply.ReplyContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Judges events under one policy. It holds no state of any conversation, and is thread-safe. */
public final class Checkpoint {
  private static final int MOST_CACHED_TOOLS = 10_000;

  private final Policy policy;
  private final Credentials credentials;
  private final SecretStage secrets;
  private final InjectionStage injection;
  private final List<BiConsumer<Event.Call, Reading>> callStages;
  private final List<BiConsumer<Event.Call, Reading>> ownCallStages;
  private final List<BiConsumer<Event.Result, Reading>> resultStages;
  private final List<BiConsumer<Event.Prompt, Reading>> promptStages;
  private final List<BiConsumer<Event.Reply, Reading>> replyStages;
  private final Map<String, Placed> placed = new ConcurrentHashMap<>();

  private record Placed(Tool tool, Roles roles) {}

  public Checkpoint(
      Policy policy, OwnFiles ownFiles, Credentials credentials, Fingerprints fingerprints) {
    this.policy = policy;
    this.credentials = credentials;
    AccessStage access = new AccessStage(ownFiles);
    ActionStage actions = new ActionStage(new ActionScanner());
    secrets = new SecretStage(policy, credentials);
    ArgumentStage arguments = new ArgumentStage(policy);
    Vouchers vouchers =
        new Vouchers(fingerprints, new TrustedDestinations(policy.trustedDestinations()));
    DetectorStage detectors = new DetectorStage(policy, fingerprints, vouchers);
    injection = new InjectionStage(policy);
    FlowStage flow = new FlowStage(policy, vouchers);
    ApprovalStage approval = new ApprovalStage(policy);

    callStages =
        List.of(
            access::call,
            new FoundationStage(ownFiles.foundations())::call,
            RateStage::call,
            PinStage::call,
            secrets::call,
            arguments::call,
            detectors::call,
            actions::call,
            flow::call,
            approval::call);
    resultStages = List.of(secrets::incoming, injection::result, flow::result);
    promptStages = List.of(secrets::incoming, injection::prompt, flow::prompt);
    ReplyStage reply = new ReplyStage(policy);
    replyStages = List.of(secrets::incoming, reply::words, reply::commands);
    ownCallStages = List.of(access::call, RateStage::call, secrets::incoming);
  }

  public Policy policy() {
    return policy;
  }

  /** Reads the event's text. This takes time linear in its size, and needs no state. */
  public Inspection inspect(Event event, Instant now) {
    return switch (event) {
      case Event.Call call when call.part() == Event.Call.Part.OWN ->
          read(
              call,
              ownCallStages,
              new Reading(call, call.tool().name(), Roles.NONE, call.arguments(), policy, now));
      case Event.Call call -> {
        Json content =
            call.extra().isEmpty() ? call.arguments() : Json.array(call.arguments(), call.extra());
        yield read(
            call,
            callStages,
            new Reading(call, call.tool().name(), rolesOf(call), content, policy, now));
      }
      case Event.Result result -> {
        Tool tool = result.call().tool();
        yield read(
            result,
            resultStages,
            new Reading(
                result, tool.name(), rolesOf(result.call()), result.content(), policy, now));
      }
      case Event.Prompt prompt ->
          read(
              prompt,
              promptStages,
              new Reading(prompt, "", Roles.NONE, Json.of(prompt.text()), policy, now));
      case Event.Reply reply ->
          read(
              reply,
              replyStages,
              new Reading(reply, "", Roles.NONE, Json.of(reply.text()), policy, now));
    };
  }

  /** Checks a reply that arrives in chunks. It needs no state. */
  public ReplyWatch watch(Principal principal, ReplyContext context, Instant now) {
    return new ReplyWatch(
        context,
        rule ->
            policy.exceptions().stream()
                .anyMatch(exception -> exception.lifts(rule, "", principal.name(), now)),
        policy.observe(),
        credentials);
  }

  /** Why a definition must be withheld from agents, or "" when it is clean. */
  public String poisonIn(Tool tool, Instant now) {
    return injection.poisonIn(tool, now);
  }

  /** A short text without its secrets, for a record. */
  public String withoutSecrets(String text) {
    return secrets.redact(text);
  }

  public Roles rolesOf(Tool tool) {
    Placed known = placed.get(tool.name());
    if (known == null || !known.tool().equals(tool)) {
      if (placed.size() >= MOST_CACHED_TOOLS) {
        placed.clear();
      }
      known = new Placed(tool, policy.roles().rolesOf(tool));
      placed.put(tool.name(), known);
    }
    return known.roles();
  }

  private Roles rolesOf(Event.Call call) {
    return rolesOf(RoleInference.asCalled(call.tool(), call.arguments()));
  }

  private <E extends Event> Inspection read(
      E event, List<BiConsumer<E, Reading>> stages, Reading reading) {
    for (BiConsumer<E, Reading> stage : stages) {
      stage.accept(event, reading);
    }
    return new Inspection(reading, policy.observe());
  }
}
