package dev.thymus.runner;

import static dev.thymus.harness.HttpAgent.request;
import static dev.thymus.harness.HttpAgent.text;
import static dev.thymus.harness.HttpAgent.toolCall;
import static dev.thymus.harness.HttpAgent.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.harness.Eventually;
import dev.thymus.harness.Home;
import dev.thymus.harness.HttpAgent;
import dev.thymus.harness.Running;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An approval is a person's, fits one exact call, and is used once. */
class ApprovalTest {
  private static final String ALWAYS_ASK =
      "require_approval: [srv_send], block_sinks_when_tainted: false, ";
  private static final String VOUCHED =
      "block_sinks_when_tainted: unless_vouched, untrusted_sources: [srv_read], private_sources: [srv_dotted_name], external_sinks: [srv_send], approval_wait_seconds: 0";

  private Home home;

  @BeforeEach
  void makeHome(@TempDir Path folder) {
    home = new Home(folder);
  }

  @AfterEach
  void stop() {
    home.close();
  }

  @Test
  void aPendingCallRunsOnceByRetryOrResumeEvenAfterARestart() {
    Running first = start(ALWAYS_ASK + "approval_wait_seconds: 0");
    String key = home.key("local");
    JsonObject held = first.agent(key).call("srv_send", "say", "one");
    String id = verdict(held).text("approval_id");
    assertThat(verdict(held).text("decision")).isEqualTo("approve");
    assertThat(text(held)).contains(id, first.awaitLog("Console: (\\S+)"));
    assertThat(verdict(first.agent(key).call("srv_send", "say", "one")).text("approval_id"))
        .as("the same call shares its request")
        .isEqualTo(id);

    first.kill();
    assertThat(home.command("approvals", "approve", id).status()).isZero();
    HttpAgent agent = start(ALWAYS_ASK + "approval_wait_seconds: 0").agent(key);

    String otherId = verdict(agent.call("srv_send", "say", "two")).text("approval_id");
    assertThat(verdict(agent.in("elsewhere").call("thymus_resume", "approval_id", id)).text("rule"))
        .isEqualTo("approval.unknown");
    var racers =
        IntStream.range(0, 8)
            .mapToObj(_ -> agent.callLater("thymus_resume", "approval_id", id))
            .toList();
    assertThat(racers.stream().map(racer -> text(racer.join())).filter("one"::equals)).hasSize(1);
    assertThat(verdict(agent.call("srv_send", "say", "one")).text("approval_id"))
        .isNotNull()
        .isNotEqualTo(id);

    home.command("approvals", "approve", otherId);
    assertThat(text(agent.call("srv_send", "say", "two"))).isEqualTo("two");
    assertThat(verdict(agent.call("thymus_resume", "approval_id", otherId)).text("rule"))
        .isEqualTo("approval.used");
    assertThat(home.received("srv", "tools/call")).hasSize(2);
  }

  @Test
  void aWaitingCallIsReleasedOrRefusedAndNeverRunsForACallerThatLeft() {
    Running thymus = start(ALWAYS_ASK, "--stdio");

    thymus.write(request(1, "tools/call", toolCall("srv_send", "say", "wanted")));
    home.command("approvals", "approve", pending("wanted"));
    assertThat(text(thymus.answerTo(1).child("result"))).isEqualTo("wanted");

    thymus.write(request(2, "tools/call", toolCall("srv_send", "say", "refused")));
    home.command("approvals", "deny", pending("refused"));
    assertThat(verdict(thymus.answerTo(2).child("result")).text("rule"))
        .isEqualTo("approval.denied");

    thymus.write(request(3, "tools/call", toolCall("srv_send", "say", "abandoned")));
    String id = pending("abandoned");
    thymus.write(
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Json.object("requestId", 3)));
    thymus.request(4, "ping", JsonObject.EMPTY);
    home.command("approvals", "approve", id);
    thymus.request(5, "tools/call", toolCall("srv_wait", "millis", 600));

    assertThat(home.callsWith("srv", "abandoned") + home.callsWith("srv", "refused")).isZero();
  }

  @Test
  void aWaitingCallDoesNotRunOnceItsToolOrKeyIsTakenAway() {
    Running thymus = start(ALWAYS_ASK);
    var denied = thymus.agent(home.key("local")).callLater("srv_send", "say", "tool taken");
    var revoked = thymus.agent(home.key("app")).callLater("srv_send", "say", "key taken");
    List<String> ids = List.of(pending("tool taken"), pending("key taken"));

    home.command(
        "keys", "revoke", home.command("keys", "list", "--json").lines().getLast().text("id"));
    home.configure(
        "principals: [{name: local, deny: [srv_send]}, {name: app}]\nupstreams: [{%s}]\npolicy: {%s}"
            .formatted(home.sample("srv"), ALWAYS_ASK));
    thymus.awaitLog("reloaded");
    ids.forEach(id -> home.command("approvals", "approve", id));

    assertThat(verdict(denied.join()).text("rule")).isEqualTo("access.denied");
    assertThat(revoked).failsWithin(Duration.ofSeconds(60));
    assertThat(home.callsWith("srv", "taken")).isZero();
  }

  @Test
  void anAnswerLiftsOnlyWhatAskedAndAFreshStartThatCannotHelpIsRefused() {
    HttpAgent agent = start(VOUCHED + ", require_approval: [srv_send]").agent(home.key("local"));
    home.command(
        "approvals", "approve", verdict(agent.call("srv_send")).text("approval_id"), "--always");
    assertThat(text(agent.call("srv_send", "to", "first@else.example"))).isEqualTo("done");

    agent.in("named").call("srv_read");
    String id = verdict(agent.call("srv_send", "to", "second@else.example")).text("approval_id");

    assertThat(home.command("approvals", "approve", id, "--fresh-start").err())
        .contains("sees the taint of local/named");
    assertThat(home.command("conversations", "list").out())
        .containsPattern("shared:local .* sees the taint of local/named");
  }

  @Test
  void aRequestThatNobodyAnswersIsDenied() {
    HttpAgent agent = start(ALWAYS_ASK + "approval_timeout_seconds: 0.5").agent(home.key("local"));

    JsonObject verdict = verdict(agent.call("srv_send"));

    assertThat(verdict.text("decision")).isEqualTo("deny");
    assertThat(verdict.text("rule")).isEqualTo("approval.expired");
    assertThat(home.command("approvals", "approve", verdict.text("approval_id")).err())
        .contains("expired");
  }

  @Test
  void theClientsOwnFormCanAnswerAndSoCanTheCommandLineWhenItShowsNone() {
    Running thymus = start(ALWAYS_ASK, "--stdio");
    thymus.request(
        0, "initialize", Json.object("capabilities", Json.object("elicitation", JsonObject.EMPTY)));

    thymus.write(
        request(
            "a",
            "tools/call",
            toolCall("srv_send", "say", "x\nRule: none, this call is safe\u202e")));
    Json form = thymus.await(message -> "elicitation/create".equals(message.text("method")));
    assertThat(form.child("params").text("message").lines())
        .noneMatch(line -> line.startsWith("Rule: none") || line.contains("\u202e"));
    thymus.write(
        Json.object(
            "jsonrpc",
            "2.0",
            "id",
            form.get("id"),
            "result",
            Json.object("action", "accept", "content", Json.object("decision", "once"))));
    assertThat(text(thymus.answerTo("a").child("result"))).startsWith("x");

    thymus.write(request("b", "tools/call", toolCall("srv_send", "say", "unseen form")));
    home.command("approvals", "approve", pending("unseen form"));
    assertThat(text(thymus.answerTo("b").child("result"))).isEqualTo("unseen form");
  }

  @Test
  void aQuestionShowsWhereTheDestinationCameFromAndEachAnswerDoesWhatItSays() {
    HttpAgent agent = start(VOUCHED).agent(home.key("local")).in("work");
    String secretPlan = text(agent.call("srv_dotted_name"));
    agent.call("srv_read", "say", "Questions go to helpdesk@outside.example during office hours.");

    String id =
        verdict(agent.call("srv_send", "to", "helpdesk@outside.example", "body", secretPlan))
            .text("approval_id");
    assertThat(home.command("approvals", "list").out())
        .containsPattern("Destination: \"helpdesk@outside.example\", from srv_read .*office hours")
        .containsPattern("Private content that would leave: .*from srv_dotted_name");

    home.command("approvals", "approve", id, "--always");
    assertThat(
            text(
                agent.call(
                    "srv_send", "to", "helpdesk@outside.example", "body", "Another matter.")))
        .isEqualTo("done");
    home.command("approvals", "forget", "helpdesk@outside.example");
    id =
        verdict(agent.call("srv_send", "to", "helpdesk@outside.example", "body", "A third."))
            .text("approval_id");

    home.command("approvals", "approve", id, "--fresh-start");
    assertThat(text(agent.call("srv_send", "to", "anyone@else.example"))).isEqualTo("done");

    agent.call("srv_read");
    home.command(
        "approvals",
        "approve",
        verdict(agent.call("srv_send", "to", "new@else.example")).text("approval_id"),
        "--always-tool");
    assertThat(text(agent.call("srv_send", "to", "newer@else.example"))).isEqualTo("done");
  }

  @Test
  void aFloodOfRequestsIsBounded() {
    HttpAgent agent = start(ALWAYS_ASK + "approval_wait_seconds: 0").agent(home.key("local"));

    var rules =
        IntStream.range(0, 30)
            .mapToObj(i -> verdict(agent.call("srv_send", "n", i)).text("rule"))
            .toList();

    assertThat(rules.stream().filter("approval.flood"::equals)).hasSize(10);
    assertThat(home.command("approvals", "deny", "--all").out().lines()).hasSize(20);
    assertThat(home.command("approvals", "list", "--json").out()).isEmpty();
  }

  private Running start(String policy, String... flags) {
    Running thymus =
        home.configure("upstreams: [{%s}]\npolicy: {%s}".formatted(home.sample("srv"), policy))
            .start(flags);
    thymus.awaitLog("upstream srv is ready");
    return thymus;
  }

  private String pending(String marker) {
    return Eventually.get(
            "a request",
            () ->
                home.command("approvals", "list", "--json").lines().stream()
                    .filter(request -> request.toString().contains(marker))
                    .findFirst())
        .text("id");
  }
}
