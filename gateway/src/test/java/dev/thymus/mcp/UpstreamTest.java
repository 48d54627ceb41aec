package dev.thymus.mcp;

import static dev.thymus.harness.HttpAgent.request;
import static dev.thymus.harness.HttpAgent.text;
import static dev.thymus.harness.HttpAgent.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.thymus.harness.Eventually;
import dev.thymus.harness.Home;
import dev.thymus.harness.HttpAgent;
import dev.thymus.harness.Running;
import dev.thymus.harness.SampleServer;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Upstreams that are slow, dead, odd or stubborn. */
class UpstreamTest {
  private static final String OPEN = "policy: {block_sinks_when_tainted: false}\n";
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
  void aDeadOrSlowUpstreamHidesNoOtherAndIsAnnouncedWhenItComes() throws Exception {
    home.configure(
        OPEN
            + "upstreams: [{name: gone, command: no-such-program}, {%s}, {%s}]"
                .formatted(
                    home.sample("slow", "late"),
                    home.sample("good", "dies-on-probe", "stuck-cursor")));
    Running thymus = home.start("--stdio");
    thymus.request(1, "initialize", JsonObject.EMPTY);
    thymus.awaitLog("upstream good is ready: 10 tools");

    assertThat(thymus.request(2, "tools/list", JsonObject.EMPTY).toString())
        .contains("good_echo")
        .doesNotContain("slow_echo");
    assertThat(thymus.log()).contains("the command \"no-such-program\" was not found");

    thymus.output.clear();
    Files.createFile(Path.of(home.journal("slow") + ".go"));
    thymus.await(message -> "notifications/tools/list_changed".equals(message.text("method")));
    assertThat(thymus.request(3, "tools/list", JsonObject.EMPTY).toString())
        .contains("good_echo", "slow_echo");
  }

  @Test
  void aStdioClientGetsTheInstructionsOfAServerThatIsStillStarting() throws Exception {
    home.configure(
        "instructions: Be brief.\nupstreams: [{%s}]".formatted(home.sample("srv", "late")));
    Path go = Files.createFile(Path.of(home.journal("srv") + ".go"));
    home.command("tools");
    Files.delete(go);

    Json welcome = home.start("--stdio").request(1, "initialize", JsonObject.EMPTY);

    assertThat(welcome.child("result").text("instructions"))
        .startsWith("Be brief.")
        .endsWith("Sample tools for tests.");
  }

  @Test
  void aCrashIsReportedAsAnUnknownOutcomeAndTheServerComesBack() {
    Running thymus = startHttp("upstreams: [{%s}]".formatted(home.sample("srv")));
    HttpAgent agent = thymus.agent(home.key("local"));

    assertThat(text(agent.call("srv_crash"))).contains("exited with status 3", "may have run");
    assertThat(text(agent.call("srv_read"))).isEqualTo("done");
    assertThat(home.callsWith("srv", "crash")).isEqualTo(1);
  }

  @Test
  void aTaskIsItsOwnersAloneEvenWhenARestartedServerReusesItsId() {
    Running thymus =
        startHttp(
            "principals: [{name: a}, {name: b}]\nupstreams: [{%s}]".formatted(home.sample("srv")));
    HttpAgent a = thymus.agent(home.key("a"));
    HttpAgent b = thymus.agent(home.key("b"));
    JsonObject start = toolCall("srv_read").with("task", JsonObject.EMPTY);
    JsonObject task = Json.object("taskId", "1");
    a.rpc("tools/call", start);
    assertThat(a.rpc("tasks/result", task).get("result")).isNotNull();
    assertThat(b.rpc("tasks/result", task).toString()).contains("Task not found");

    a.call("srv_crash");
    b.rpc("tools/call", start);

    assertThat(a.rpc("tasks/result", task).toString()).contains("Task not found");
    assertThat(b.rpc("tasks/result", task).get("result")).isNotNull();
  }

  @Test
  void aServerThatAnnouncesAChangeAtEveryListingCausesNoStorm() {
    home.configure(OPEN + "upstreams: [{%s}]".formatted(home.sample("srv", "storm")));
    Running thymus = home.start("--stdio");
    thymus.awaitLog("upstream srv is ready");
    thymus.request(1, "initialize", JsonObject.EMPTY);

    thymus.request(2, "tools/call", toolCall("srv_wait", "millis", 2000));

    assertThat(thymus.output).noneMatch(line -> line.contains("list_changed"));
    assertThat(home.received("srv", "tools/list")).hasSizeLessThan(40);
  }

  @Test
  void progressKeepsACallAliveAndSilenceOrCancellationEndsIt() {
    home.configure(OPEN + "upstreams: [{%s, timeout_seconds: 1.5}]".formatted(home.sample("srv")));
    Running thymus = home.start("--stdio");
    thymus.awaitLog("upstream srv is ready");

    Json alive =
        thymus.request(
            1,
            "tools/call",
            toolCall("srv_wait", "steps", 12, "millis", 200)
                .with("_meta", Json.object("progressToken", "mine")));
    assertThat(text(alive.child("result"))).isEqualTo("done");
    assertThat(thymus.output.stream().filter(line -> line.contains("\"progressToken\":\"mine\"")))
        .hasSize(12);

    assertThat(
            text(
                thymus
                    .request(2, "tools/call", toolCall("srv_wait", "millis", 60_000))
                    .child("result")))
        .contains("timeout_seconds");

    thymus.write(
        request(
            "theirs", "tools/call", toolCall("srv_wait", "millis", 60_000, "say", "cancel me")));
    Eventually.holds("the call arrives", () -> home.callsWith("srv", "cancel me") == 1);
    thymus.write(
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Json.object("requestId", "theirs")));
    Eventually.holds(
        "both are cancelled", () -> home.received("srv", "notifications/cancelled").size() == 2);
    assertThat(
            home.received("srv", "notifications/cancelled")
                .getLast()
                .child("params")
                .get("requestId"))
        .isEqualTo(home.received("srv", "tools/call").getLast().get("id"));
    assertThat(thymus.output).noneMatch(line -> line.contains("theirs"));
  }

  @Test
  void anExpiredSessionIsRenewedAndAFailedWriteIsNotRepeated() throws Exception {
    SampleServer server = new SampleServer(home.journal("web"));
    HttpServer http = server.serveHttp();
    try {
      Running thymus =
          startHttp(
              "upstreams: [{name: web, url: 'http://127.0.0.1:%d/mcp', headers: {Authorization: Bearer upstream-only-token}}]"
                  .formatted(http.getAddress().getPort()));
      String key = home.key("local");
      HttpAgent agent = thymus.agent(key);
      assertThat(text(agent.call("web_read"))).isEqualTo("done");

      server.forgetSessions();
      assertThat(text(agent.call("web_send", "say", "after expiry"))).isEqualTo("after expiry");
      assertThat(text(agent.call("web_crash"))).contains("HTTP 502", "may have run");

      assertThat(home.callsWith("web", "after expiry")).isEqualTo(1);
      assertThat(home.callsWith("web", "crash")).isEqualTo(1);
      assertThat(home.journal("web"))
          .content()
          .contains("Bearer upstream-only-token")
          .doesNotContain(key);
    } finally {
      http.stop(0);
    }
  }

  @Test
  void eachPrincipalCanHaveItsOwnProcessAndNoneSeesACredential() {
    home.environment.put("OTHER_SERVICE_PASSWORD", "inherited-by-nobody");
    home.environment.put("VAULTED", "plain words of a secret");
    Running thymus =
        startHttp(
            "principals: [{name: a}, {name: b}]\nupstreams: [{%s, per_principal: true, env: {SAMPLE_TOKEN: '${VAULTED}', COLOUR: turquoise-blue}}]"
                .formatted(home.sample("srv")));
    HttpAgent a = thymus.agent(home.key("a"));
    HttpAgent b = thymus.agent(home.key("b"));
    Eventually.holds(
        "both are up",
        () -> a.toolNames().contains("srv_env") && b.toolNames().contains("srv_env"));

    JsonObject seenByA = a.call("srv_env");

    assertThat(seenByA.child("structuredContent").get("pid"))
        .isEqualTo(a.call("srv_env").child("structuredContent").get("pid"))
        .isNotEqualTo(b.call("srv_env").child("structuredContent").get("pid"));
    assertThat(seenByA.toString()).contains("turquoise-blue").doesNotContain("inherited-by-nobody");
    thymus.awaitLog("my token is");
    assertThat(List.of(seenByA.toString(), thymus.log(), home.audit().toString()))
        .allSatisfy(text -> assertThat(text).contains("[redacted").doesNotContain("plain words"));
    assertThat(
            HttpAgent.verdict(a.call("srv_send", "body", "plain words of a secret"))
                .text("decision"))
        .isEqualTo("deny");
  }

  @ParameterizedTest
  @ValueSource(strings = {"end of input", "SIGTERM", "SIGKILL"})
  void noChildOutlivesThymus(String how) throws Exception {
    home.configure(OPEN + "upstreams: [{%s}]".formatted(home.sample("srv")));
    Running thymus = home.start("--stdio");
    thymus.awaitLog("upstream srv is ready");
    List<ProcessHandle> family =
        Stream.of(
                text(thymus.request(1, "tools/call", toolCall("srv_spawn")).child("result"))
                    .split(" "))
            .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
            .toList();

    switch (how) {
      case "SIGKILL" -> thymus.kill();
      case "SIGTERM" -> thymus.stop();
      default -> thymus.process.getOutputStream().close();
    }

    // An orphan that has died but is not yet collected has no command.
    Eventually.holds(
        "all have ended",
        () ->
            !thymus.process.isAlive()
                && family.stream()
                    .noneMatch(
                        process -> process.isAlive() && process.info().command().isPresent()));
  }

  @Test
  void overStdioABadLineCostsOnlyItself() {
    home.configure("max_message_mb: 0.1\n");
    Running thymus = home.start("--stdio");

    thymus.write("\uFEFF" + request(1, "ping", JsonObject.EMPTY) + "\r\n\nnot json");
    thymus.write(request(2, "ping", Json.object("padding", "x".repeat(500_000))));

    assertThat(thymus.request(3, "ping", JsonObject.EMPTY).get("result"))
        .isEqualTo(JsonObject.EMPTY);
    assertThat(thymus.answerTo(1).get("result")).isEqualTo(JsonObject.EMPTY);
    assertThat(thymus.answerTo(2).child("error").text("message")).contains("max_message_mb");
    assertThat(thymus.output).hasSize(4);
  }

  private Running startHttp(String yaml) {
    Running thymus = home.configure(OPEN + yaml).start();
    thymus.awaitLog(yaml.contains("per_principal") ? "MCP endpoint" : "is ready");
    return thymus;
  }
}
