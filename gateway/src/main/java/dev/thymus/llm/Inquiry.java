package dev.thymus.llm;

import dev.thymus.config.Config;
import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.genomes.Listener;
import dev.thymus.genomes.Turn;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import dev.thymus.llm.request.Toolset;
import dev.thymus.llm.request.Walk;
import dev.thymus.llm.translate.Translation;
import dev.thymus.provider.Budget;
import dev.thymus.provider.ModelException;
import dev.thymus.provider.Route;
import dev.thymus.runner.History;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Passage;
import dev.thymus.runner.Runner;
import dev.thymus.runner.Turns;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.server.Visit;
import io.vertx.core.MultiMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client's request, read and routed. Throws {@link ModelException} for one that cannot be served.
 */
final class Inquiry {
  private static final String GENOME = "gsep_genome_id";
  private static final int LONGEST_MODEL = 200;
  private static final List<String> CHECKED_KEYS =
      List.of("model", "messages", "input", "system", "instructions", "tools", "stream");

  final Protocol protocol;
  final Protocol providersProtocol;
  final Route route;
  final ResponseChain chain;
  final JsonObject body;
  final MultiMap headers;
  final @Nullable String query;
  final Turns.Request request;
  final String genome;
  final int bytes;

  private final Walk walk;
  private final String user;

  Inquiry(Config config, Visit visit, Protocol protocol, ResponseChain chain, boolean counting) {
    this.protocol = protocol;
    this.chain = chain;
    body = chain.request();
    bytes = visit.body().length;
    headers = visit.request().headers();
    query = visit.request().query();
    String principal = visit.principal().name();
    String model = body.text("model", "");
    if (model.length() > LONGEST_MODEL) {
      throw invalid("A model's name may be at most " + LONGEST_MODEL + " characters long.");
    } else if ((body.has("models") || body.has("fallbacks"))
        && !config.models().quotaOf(principal).models().patterns().isEmpty()) {
      throw new ModelException(
          403, "access.model", principal + " has a list of models, and so may name no fallbacks.");
    }
    route = Route.to(config.models(), principal, model);
    providersProtocol = route.protocolFor(protocol);
    walk = Walk.of(protocol, Map.of(), chain.calls());
    walk.over(body);
    if (translated()) {
      // Tried now, so that what cannot be sent leaves no mark on the conversation.
      Translation.of(body.without(GENOME), protocol, providersProtocol);
    }
    user = body.text("user", body.child("metadata").text("user_id", header("x-gsep-user-id", "")));
    genome =
        body.text(
            GENOME,
            header("x-gsep-genome-id", "gateway-" + (model.isEmpty() ? route.model() : model)));
    String origin = Origin.of(Turns.DOOR, visit.principal(), visit.conversation()).conversation();
    String named = origin.equals(visit.conversation()) ? origin : null;
    Toolset tools = new Toolset(body, Set.of());
    request =
        new Turns.Request(
            visit.principal(),
            named,
            new History(principal, named, user, walk.passages()),
            chain.previous(),
            tools.defined(),
            tools.networked(),
            route.searches(),
            Json.object("model", route.model(), "provider", route.provider().name()),
            counting);
  }

  static JsonObject parse(byte[] bytes) {
    try {
      if (!(Json.parse(bytes) instanceof JsonObject body)) {
        throw invalid("The body must be a JSON object.");
      }
      // Some servers match keys without regard to case, and would act on one that was never
      // checked.
      body.forEach(
          (key, _) -> {
            for (String checked : CHECKED_KEYS) {
              if (key.equalsIgnoreCase(checked) && !key.equals(checked)) {
                throw invalid("The key \"%s\" could be taken for \"%s\".".formatted(key, checked));
              }
            }
          });
      if (!(body.get("stream") == null || body.get("stream") instanceof Json.Literal)) {
        throw invalid("\"stream\" must be true or false.");
      }
      return body;
    } catch (MalformedJsonException e) {
      throw invalid("The body is not valid JSON: " + e.getMessage());
    }
  }

  boolean translated() {
    return providersProtocol != protocol;
  }

  boolean streamed() {
    return body.isTrue("stream") && !request.counting();
  }

  /** Flagged is the new text that reads like an injection, or "". */
  ReplyContext replyContext(LlmDoor door, Turn turn, String flagged) {
    ReplyContext context =
        turn.replyContext()
            .withInput(lastWords() + flagged, !flagged.isEmpty())
            .withSources(sources());
    String system = walk.system();
    return system.isEmpty()
        ? context
        : context.withSystemPrompt(door.index(system + "\n\n" + turn.prompt()));
  }

  Budget budget(Runner runner) {
    return Budget.of(
        runner.config().models(), request.principal().name(), runner.ledger().clock().instant());
  }

  /** A branch keeps the prompt of the conversation that it came from. */
  Turn.Request forGenome(Turns.Begun begun) {
    return new Turn.Request(
        new Origin(Turns.DOOR, request.principal(), begun.root()),
        genome,
        user,
        header("x-gsep-task-type", ""),
        false);
  }

  /** Gives the genome what is new since the model spoke: the user's words, and how calls went. */
  void tell(Turn turn, LlmDoor door) {
    for (Passage passage : walk.passages().reversed()) {
      switch (passage.kind()) {
        case USER ->
            new Listener(door.runner)
                .learn(turn, passage.texts().getFirst())
                .onFailure(door.log::fault);
        case RESULT -> turn.noteToolCall(!passage.failed() && passage.call().arguments() != null);
        case MEDIA, ATTACHMENT -> {}
        case SAID, CALL, RAN -> {
          return;
        }
      }
    }
  }

  /** What the user wrote last. */
  private String lastWords() {
    return walk.passages().reversed().stream()
        .filter(passage -> passage.kind() == Passage.Kind.USER)
        .map(passage -> passage.texts().getFirst())
        .findFirst()
        .orElse("");
  }

  /** What others than the model have put in the conversation. */
  private List<String> sources() {
    List<String> sources = new ArrayList<>();
    for (Passage passage : walk.passages().reversed()) {
      if (passage.kind() != Passage.Kind.SAID && passage.kind() != Passage.Kind.MEDIA) {
        sources.addAll(passage.texts());
      }
    }
    return sources;
  }

  /** The request as the model may read it, still in the client's protocol. */
  JsonObject edited(Turns.Begun begun) {
    JsonObject edited =
        begun.edits().isEmpty() ? body : Walk.of(protocol, begun.edits(), chain.calls()).over(body);
    return chain.continued(
        begun.withheld().isEmpty() ? edited : new Toolset(edited, begun.withheld()).body());
  }

  /** What the provider is sent. Usage is asked for only where Thymus needs it. */
  JsonObject outgoing(JsonObject edited, String prompt, boolean counted) {
    JsonObject whole = walk.withPrompt(edited, prompt).without(GENOME).with("model", route.model());
    JsonObject sent = translated() ? Translation.of(whole, protocol, providersProtocol) : whole;
    return providersProtocol == Protocol.CHAT && streamed() && (counted || translated())
        ? sent.with("stream_options", sent.child("stream_options").with("include_usage", true))
        : sent;
  }

  private String header(String name, String fallback) {
    String value = Objects.requireNonNullElse(headers.get(name), "").strip();
    return value.isEmpty() ? fallback : value;
  }

  private static ModelException invalid(String problem) {
    return new ModelException(400, "invalid_request", problem);
  }
}
