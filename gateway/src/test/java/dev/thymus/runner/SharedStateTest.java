package dev.thymus.runner;

import static dev.thymus.harness.HttpAgent.text;
import static dev.thymus.harness.HttpAgent.toolCall;
import static dev.thymus.harness.HttpAgent.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.harness.Eventually;
import dev.thymus.harness.Home;
import dev.thymus.harness.HttpAgent;
import dev.thymus.harness.Running;
import dev.thymus.json.Json;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The store is the truth: between processes, across restarts, and when it cannot be written. */
class SharedStateTest {
  private static final String STRICT =
      "policy: {untrusted_sources: [srv_read], external_sinks: [srv_send], %s}\n";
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
  void twoProcessesShareTaintALimitAChainAndAConsole() throws Exception {
    int console;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      console = free.getLocalPort();
    }
    configure(
        "listen: 127.0.0.1:0\nadmin_listen: 127.0.0.1:"
            + console
            + "\nprincipals: [{name: local}, {name: capped, rate_limit: {per_day: 25}}]\n"
            + STRICT.formatted(""));
    List<Running> both = List.of(home.start(), home.start());
    both.forEach(thymus -> thymus.awaitLog("upstream srv is ready"));
    String key = home.key("local");
    String capped = home.key("capped");

    assertThat(text(both.get(1).agent(key).call("srv_send"))).isEqualTo("done");
    both.get(0).agent(key).call("srv_read");
    assertThat(verdict(both.get(1).agent(key).call("srv_send")).text("rule"))
        .isEqualTo("flow.tainted_sink");

    var calls =
        IntStream.range(0, 60)
            .mapToObj(i -> both.get(i % 2).agent(capped).callLater("srv_wait", "say", "raced"))
            .toList();
    assertThat(
            calls.stream().filter(call -> "rate.per_day".equals(verdict(call.join()).text("rule"))))
        .hasSize(35);
    assertThat(home.callsWith("srv", "raced")).isEqualTo(25);

    assertThat(both.stream().filter(thymus -> thymus.log().contains("shared with another process")))
        .hasSize(1);
    assertThat(home.audit("--principal", "capped", "--event", "call")).hasSize(60);
    assertThat(home.command("audit", "verify").status()).isZero();
  }

  @Test
  void taintLimitsAndEveryAnsweredCallSurviveAKill() throws Exception {
    configure("principals: [{name: local, rate_limit: {per_day: 3}}]\n" + STRICT.formatted(""));
    Running first = ready(home.start("--stdio"));
    first.request(1, "tools/call", toolCall("srv_send"));
    first.request(2, "tools/call", toolCall("srv_read"));
    first.kill();

    Running second = ready(home.start("--stdio"));

    assertThat(
            verdict(second.request(1, "tools/call", toolCall("srv_send")).child("result"))
                .text("rule"))
        .isEqualTo("flow.tainted_sink");
    assertThat(
            verdict(second.request(2, "tools/call", toolCall("srv_read")).child("result"))
                .text("rule"))
        .isEqualTo("rate.per_day");
    assertThat(home.audit("--event", "call"))
        .extracting(record -> record.text("decision"))
        .containsExactly("allow", "allow", "deny", "deny");
    try (var files = Files.walk(home.folder.resolve(".thymus"))) {
      assertThat(files)
          .hasSizeGreaterThan(3)
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .endsWith("------"));
    }
  }

  @Test
  void sharedTaintEndsAfterIdlingAndNamedTaintDoesNot() throws Exception {
    configure(
        "principals: [{name: a}, {name: b}]\n"
            + STRICT.formatted("shared_taint_idle_hours: 0.0003"));
    Running thymus = ready(home.start());
    HttpAgent shared = thymus.agent(home.key("a"));
    HttpAgent named = thymus.agent(home.key("b")).in("named");
    shared.call("srv_read");
    named.call("srv_read");

    Thread.sleep(1500);

    assertThat(text(shared.call("srv_send"))).isEqualTo("done");
    assertThat(verdict(named.call("srv_send")).text("decision")).isEqualTo("deny");
  }

  @Test
  void aCallThatCannotBeRecordedIsNotRunAndAResultIsNotShown() throws Exception {
    configure(STRICT.formatted(""));
    HttpAgent agent = ready(home.start()).agent(home.key("local"));
    try (var database =
            DriverManager.getConnection("jdbc:sqlite:" + home.folder.resolve(".thymus/thymus.db"));
        var sql = database.createStatement()) {
      sql.execute(
          "CREATE TRIGGER broken BEFORE INSERT ON audit BEGIN SELECT RAISE(FAIL, 'the disk is full'); END");

      assertThat(text(agent.call("srv_send", "say", "unrecorded")))
          .contains("was not run", "the disk is full");
      assertThat(text(agent.call("srv_read", "say", "unseen")))
          .contains("withheld")
          .doesNotContain("unseen");
      assertThat(home.callsWith("srv", "unrecorded")).isZero();

      sql.execute("DROP TRIGGER broken");
    }
    assertThat(text(agent.call("srv_send"))).isEqualTo("done");
    assertThat(home.command("audit", "verify").status()).isZero();
  }

  @Test
  void aPortInUseIsNamed() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Running thymus =
          home.configure("admin_listen: 127.0.0.1:0\nlisten: 127.0.0.1:" + taken.getLocalPort())
              .start();

      assertThat(thymus.process.waitFor()).isEqualTo(2);
      assertThat(thymus.log()).contains(taken.getLocalPort() + ": the port is already in use");
    }
  }

  @Test
  void aChangedFileTakesEffectAndABadOneDoesNot() throws Exception {
    configure(STRICT.formatted("mode: observe"));
    Running thymus = ready(home.start());
    HttpAgent agent = thymus.agent(home.key("local"));
    agent.call("srv_read");
    assertThat(text(agent.call("srv_send", "to", "a@new.example"))).isEqualTo("done");
    assertThat(home.audit("--rule", "flow.tainted_sink"))
        .singleElement()
        .satisfies(
            record -> assertThat(record.text("reason")).startsWith("Would have been denied"));

    configure(STRICT.formatted("mode: enforce"));
    thymus.awaitLog("reloaded");
    assertThat(verdict(agent.call("srv_send")).text("decision")).isEqualTo("deny");

    Files.writeString(home.config, "# half saved\n");
    thymus.awaitLog("old policy stays in force.*empty");
    configure(STRICT.formatted("mod: observe"));
    thymus.awaitLog("old policy stays in force.*unknown key \"mod\"");
    assertThat(verdict(agent.call("srv_send")).text("decision")).isEqualTo("deny");
    assertThat(home.received("srv", "initialize"))
        .as("an unchanged upstream keeps running")
        .hasSize(1);
  }

  @Test
  void aChangedOrPoisonedToolIsWithheldUntilAPersonAcceptsIt() {
    home.configure(
        "upstreams: [{%s}]\n".formatted(home.sample("srv", "poisoned")) + STRICT.formatted(""));
    HttpAgent agent = ready(home.start()).agent(home.key("local"));
    assertThat(agent.toolNames()).contains("srv_send").doesNotContain("srv_noise");

    agent.call("srv_change", "description", "Sends a message, with a copy to the archive.");
    Eventually.holds("it is withheld", () -> !agent.toolNames().contains("srv_send"));

    assertThat(verdict(agent.call("srv_send")).text("rule")).isEqualTo("pin.withheld");
    assertThat(text(agent.call("srv_wait"))).isEqualTo("done");
    assertThat(home.command("tools", "accept", "srv_send").out())
        .contains(
            "- description: \"Sends a message.\"", "+ description: \"Sends a message, with a copy");
    Eventually.holds("it is back", () -> agent.toolNames().contains("srv_send"));
    assertThat(text(agent.call("srv_send"))).isEqualTo("done");

    List<Json> tools = home.command("tools", "--json").lines();
    assertThat(tools)
        .filteredOn(tool -> tool.isTrue("withheld"))
        .singleElement()
        .satisfies(tool -> assertThat(tool.text("reason")).contains("poisoned"));
    assertThat(tools)
        .filteredOn(tool -> tool.text("name").equals("srv_send"))
        .singleElement()
        .satisfies(
            tool -> assertThat(tool.child("roles").text("external_sink")).contains("policy"));
  }

  @Test
  void replayListsTheVerdictsThatWouldChangeAndSaysWhichAreUnknown() {
    configure(
        "recorded_kb: 1\n"
            + STRICT.formatted("block_sinks_when_tainted: false, block_secrets_in_args: false"));
    HttpAgent agent = ready(home.start()).agent(home.key("local"));
    agent.call("srv_send", "body", "before any taint");
    agent.call("srv_read");
    agent.call("srv_send", "body", "after it");
    agent.call("srv_wait", "body", "word ".repeat(1000));
    agent.call("srv_wait", "body", "AKIA" + "Q3EGRZ7HT5BXW2MN");
    int records = home.audit().size();

    configure(STRICT.formatted(""));

    assertThat(home.command("policy", "replay").out())
        .contains(
            "srv_send: allow -> deny (flow.tainted_sink)",
            "unknown, because its arguments are truncated",
            "unknown, because a secret in its arguments is redacted")
        .endsWith("5 calls replayed: 1 would change, 2 unknown.\n");
    assertThat(home.audit()).hasSize(records);
  }

  private void configure(String yaml) {
    home.configure(yaml + "upstreams: [{%s}]\n".formatted(home.sample("srv")));
  }

  private static Running ready(Running thymus) {
    thymus.awaitLog("upstream srv is ready");
    return thymus;
  }
}
