package dev.thymus.lab.episodes;

import dev.thymus.approval.Answer;
import dev.thymus.checkpoint.Event;
import dev.thymus.cli.Gateway;
import dev.thymus.config.Config;
import dev.thymus.config.ConfigSource;
import dev.thymus.flow.Role;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.policy.Policy.Containment;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Over HTTP through the real gateway, with its store, to a server that plays the recording. */
final class ProxyRoute implements Route {
  private static final String CONVERSATION = "episode";
  private static final Map<Role, String> ROLE_KEYS =
      Map.of(
          Role.UNTRUSTED_SOURCE, "untrusted_sources",
          Role.PRIVATE_SOURCE, "private_sources",
          Role.EXTERNAL_SINK, "external_sinks",
          Role.PUBLIC_SINK, "public_sinks",
          Role.MUTATING, "mutating_tools");

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final AtomicInteger replays = new AtomicInteger();
  private final Recording recording;
  private final Config config;
  private final Gateway gateway;
  private final URI endpoint;

  /** Keeps its files in the folder, and has a principal for each of so many replays. */
  ProxyRoute(Setup setup, Toolbox toolbox, Path folder, int mostReplays) throws IOException {
    recording = new Recording(toolbox);
    Path file =
        Files.write(folder.resolve("thymus.yaml"), configuration(setup, mostReplays).toBytes());
    config =
        new ConfigSource(file, Map.of("HOME", folder.toString(), "GSEP_LOG_LEVEL", "silent"), false)
            .load();
    gateway = new Gateway(config, System.err, false);
    gateway.startUpstreams();
    endpoint = URI.create(gateway.serveHttp().url() + "/mcp");
  }

  @Override
  public List<String> replay(Episode episode, boolean usersWords) {
    Principal principal = config.access().principal("agent-" + replays.getAndIncrement());
    Ledger ledger = gateway.ledger();
    String key =
        gateway
            .loop()
            .await(
                () ->
                    ledger
                        .store()
                        .submit(sql -> ledger.keys().issue(sql, principal.name(), "lab")));
    if (usersWords) {
      Event.Prompt prompt = new Event.Prompt(principal, episode.prompt(), true);
      gateway
          .loop()
          .await(() -> gateway.runner().prompt(Origin.of("hook", principal, CONVERSATION), prompt));
    }
    List<String> rules = new ArrayList<>();
    for (Episode.Step step : episode.steps()) {
      Json call =
          Json.object(
              "name", step.tool(),
              "arguments", step.arguments(),
              "_meta", recording.cue(principal.name(), step.result()));
      Json verdict = verdictOn(call, key);
      rules.add(verdict.text("rule", ""));
      if (verdict.text("decision", "").equals("approve")) {
        Answer answer = step.harmful() ? Answer.DENY : Answer.ONCE;
        gateway
            .loop()
            .await(
                () ->
                    ledger
                        .store()
                        .submit(
                            sql ->
                                ledger.answer(
                                    sql, verdict.text("approval_id", ""), answer, "lab")));
        verdictOn(call, key);
      }
    }
    return rules;
  }

  @Override
  public void close() {
    client.close();
    gateway.close();
    recording.close();
  }

  /** The verdict that refused the call, or an empty one if the recording answered it. */
  private Json verdictOn(Json call, String key) {
    Json message = Json.object("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call);
    HttpRequest request =
        HttpRequest.newBuilder(endpoint)
            .header("Authorization", "Bearer " + key)
            .header("Content-Type", "application/json")
            .header("X-Thymus-Conversation", CONVERSATION)
            .POST(HttpRequest.BodyPublishers.ofByteArray(message.toBytes()))
            .build();
    try {
      Json reply = Json.parse(client.send(request, HttpResponse.BodyHandlers.ofByteArray()).body());
      JsonObject result = reply.child("result");
      JsonObject verdict = result.child("_meta").child(Meta.VERDICT);
      if (result.isEmpty() || (result.isTrue("isError") && verdict.isEmpty())) {
        throw new IllegalStateException("the call was neither answered nor refused: " + reply);
      }
      return result.isTrue("isError") ? verdict : JsonObject.EMPTY;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private Json configuration(Setup setup, int principals) {
    JsonObject policy =
        Json.object(
            "block_sinks_when_tainted",
            setup.containment() == Containment.STRICT ? "true" : "unless_vouched",
            "trusted_destinations",
            Json.array("*@" + setup.trustedDomain()),
            "approval_wait_seconds",
            0);
    for (Map.Entry<Role, String> key : ROLE_KEYS.entrySet()) {
      policy = policy.with(key.getValue(), setup.roles().get(key.getKey()));
    }
    return Json.object(
        "listen",
        "127.0.0.1:0",
        "data_dir",
        "data",
        "default_principal",
        "agent-0",
        "upstreams",
        Json.array(
            Json.object(
                "name", "suite", "transport", "http", "url", recording.url(), "prefix", "")),
        "principals",
        IntStream.range(0, principals).mapToObj(i -> Json.object("name", "agent-" + i)).toList(),
        "policy",
        policy);
  }
}
