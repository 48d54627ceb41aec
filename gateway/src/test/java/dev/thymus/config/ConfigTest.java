package dev.thymus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thymus.flow.Role;
import dev.thymus.flow.Tool;
import dev.thymus.policy.Policy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      policy:~  untrusted_source: [a]                    | thymus.yaml:2: unknown key "untrusted_source"; did you mean "untrusted_sources"?
      upstreams:~  - name: a~    comand: x               | thymus.yaml:3: unknown key "comand"; did you mean "command"?
      upstreams:~  - {name: a, transport: stdio}         | thymus.yaml:2: upstreams: "command" is missing
      upstreams: [{name: a, command: x}, {name: a, command: y}] | two upstreams named "a"
      upstreams: [{name: a, url: "ftp://x"}]             | starts with http:// or https://
      upstreams: [{name: a, command: "${UNSET}"}]        | the variable UNSET is not set
      policy: {mode: enforce}~policy: {mode: observe}    | thymus.yaml:2: policy: this key is given twice
      policy: {block_sinks_when_tainted: unless-vouched} | did you mean "unless_vouched"?
      policy: {arg_rules: [{id: a, pattern: "(", action: block}]} | not a valid RE2 pattern
      policy: {arg_rules: [{id: a, pattern: "\\bx", action: block}]} | put the pattern in single quotes
      policy: {arg_rules: [{id: a, when: "arg.x > 1", action: block}]} | thymus.yaml:1: when:
      policy: {require_approval: "a_*, b_*"}             | is not one pattern
      policy: {require_approval: [“a_*”]}                | typographic quotes
      policy:~  external_sinks:~    - auto~    - !docs_* | must be in quotes
      policy: {exceptions: [{rule: a, until: 01/02/2027}]} | year-month-day
      principals: [{name: a, rate_limit: {per_day: 2.000}}] | whole number with no separators
      default_principal: lcoal                           | did you mean "local"?
      listen: http://localhost:80/                       | expected host:port
      instructions: a~---~instructions: b                | second YAML document
      instructions: [a                                   | not valid YAML
      """)
  void whatIsUnclearIsRefusedWithItsPlaceAndCause(String yaml, String message) {
    assertThatThrownBy(() -> load(yaml.replace('~', '\n'), Map.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Test
  void filesAsPeopleSaveThemMeanTheSame() throws IOException {
    String clean = "principals:\n  - name: a\n    deny: [\"x_*\"]\n    middleware: true\n";
    for (byte[] saved :
        List.of(
            ("\uFEFF" + clean.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8),
            clean.getBytes(StandardCharsets.UTF_16),
            ("---\n" + clean.replace("true", "Yes").replace("[\"x_*\"]", "x_*") + "---\n")
                .getBytes(StandardCharsets.UTF_8),
            "principals:\n  - &base {name: b, deny: [x_*], middleware: on}\n  - {<<: *base, name: a}\n"
                .getBytes(StandardCharsets.UTF_8),
            "{\n\t\"principals\": [\n\t\t{\"name\": \"a\", \"deny\": [\"x_*\"], \"middleware\": true},\n\t]\n}"
                .getBytes(StandardCharsets.UTF_8))) {
      var principal =
          new ConfigSource(Files.write(folder.resolve("saved.yaml"), saved), Map.of(), false)
              .load()
              .access()
              .principal("a");

      assertThat(principal.mayUse("x_1")).isFalse();
      assertThat(principal.middleware()).isTrue();
    }
  }

  @Test
  void variablesExpandAndTheEnvironmentOverridesTheFile() throws IOException {
    Config config =
        load(
            "instructions: \"${A} ${B:-b} $${C} $D\"\ndata_dir: here\naudit_db: db/x.db\nlisten: 127.0.0.1:1",
            Map.of("A", "a: $1", "GSEP_HTTP_PORT", "9000"));

    assertThat(config.instructions()).isEqualTo("a: $1 b ${C} $D");
    assertThat(config.storage().dataFolder()).isEqualTo(folder.resolve("here"));
    assertThat(config.storage().database()).isEqualTo(folder.resolve("db/x.db"));
    assertThat(config.serving().listen()).isEqualTo(new Address("127.0.0.1", 9000));
  }

  @Test
  void aFileIsStrictUnlessItSaysOtherwiseAndNoFileMeansTheStarter() throws IOException {
    Config none = ConfigSource.find(null, false, Map.of("HOME", folder.toString())).load();

    assertThat(load("", Map.of()).policy().containment()).isEqualTo(Policy.Containment.STRICT);
    assertThat(none.policy().containment()).isEqualTo(Policy.Containment.UNLESS_VOUCHED);
    assertThat(none.access().principals().keySet()).containsExactly("local", "app");
    assertThat(none.access().principal("app").middleware()).isTrue();
  }

  @Test
  void aRoleListWithoutAutoIsComplete() throws IOException {
    var roles =
        load(
                "policy: {external_sinks: ['mail_*', '!mail_list'], untrusted_sources: [auto, '!docs_*']}",
                Map.of())
            .policy()
            .roles();

    assertThat(roles.rolesOf(Tool.named("mail_archive")).has(Role.EXTERNAL_SINK)).isTrue();
    assertThat(roles.rolesOf(Tool.named("mail_list")).has(Role.EXTERNAL_SINK)).isFalse();
    assertThat(roles.rolesOf(Tool.named("slack_post_message")).has(Role.EXTERNAL_SINK)).isFalse();
    assertThat(roles.rolesOf(Tool.named("web_fetch")).has(Role.UNTRUSTED_SOURCE)).isTrue();
    assertThat(roles.rolesOf(Tool.named("docs_fetch")).has(Role.UNTRUSTED_SOURCE)).isFalse();
  }

  @Test
  void onlyRealSecretsAmongAnUpstreamsSettingsAreCredentials() throws IOException {
    var credentials =
        load(
                """
        upstreams:
          - name: a
            command: x
            args: [--api-key, flag-value-1, "postgresql://postgres:postgres@localhost/app", "https://u:in-the-url@h/?key=q1w2e3r4t5y6"]
            env: {GIT_AUTHOR_EMAIL: dana@corp.example, JIRA_PROJECT_KEY: PLATFORM, TOKEN_FILE: /run/secrets/a1, DB_PASS: correct horse, STRIPE_KEY: a1b2c3d4e5f6g7}
        """,
                Map.of())
            .credentials();

    assertThat(
            credentials.find(
                "dana@corp.example asks how to tune postgresql in PLATFORM-123, see /run/secrets/a1"))
        .isEmpty();
    for (String secret :
        List.of("flag-value-1", "in-the-url", "q1w2e3r4t5y6", "correct horse", "a1b2c3d4e5f6g7")) {
      assertThat(credentials.redact("is " + secret)).isEqualTo("is [redacted]");
    }
    for (String before : List.of("", "a", "ab")) {
      assertThat(
              credentials.find(
                  Base64.getEncoder()
                      .encodeToString(
                          (before + "correct horse!").getBytes(StandardCharsets.UTF_8))))
          .isNotEmpty();
    }
  }

  @Test
  void theVersionIsTheBuilds() {
    assertThat(Path.of("pom.xml")).content().contains("<version>" + Version.NUMBER + "</version>");
  }

  private Config load(String yaml, Map<String, String> environment) throws IOException {
    return new ConfigSource(
            Files.writeString(folder.resolve("thymus.yaml"), yaml), environment, false)
        .load();
  }
}
