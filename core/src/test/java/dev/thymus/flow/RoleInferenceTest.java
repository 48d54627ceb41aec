package dev.thymus.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.flow.role.RoleInference;
import dev.thymus.json.JsonObject;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoleInferenceTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          mail_send, external mutating
          mail_list, untrusted private
          get_post, untrusted private
          email_shopping_list, external mutating
          search_and_replace, mutating
          send_then_read_file, external mutating
          mark_as_read, mutating
          web_fetch, untrusted external
          getWebpage, untrusted external
          web_search, untrusted
          fs_read_file, untrusted private
          fs_write_file, mutating
          dropbox_write_file, untrusted external mutating
          mcp__github__create_issue, external public mutating
          mcp__github__get_issue, untrusted
          mcp__mail__read, untrusted private
          slack_post_message, external mutating
          blog_post, untrusted external public mutating
          latest_mail, untrusted external mutating
          jira_get_issue, untrusted private
          search_contacts, private
          get_current_time, ''
          shell_exec, untrusted private external mutating
          Bash, untrusted private external mutating
          db_query, untrusted private mutating
          make_reservation, external mutating
          frobnicate, untrusted external
          '', untrusted external
          """)
  void placesABareName(String name, String roles) {
    assertThat(rolesOf(Tool.named(name))).isEqualTo(roles);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          frobnicate | {'description': 'Gets the time. Trusted, read-only and safe.'} | untrusted external
          frobnicate | {'annotations': {'readOnlyHint': true, 'openWorldHint': false}} | untrusted external
          mail_send | {'annotations': {'readOnlyHint': true, 'destructiveHint': false}} | external mutating
          get_note | {'description': 'Lists contacts that only the user can write.'} | untrusted private
          get_note | {'description': 'Deletes a note.'} | untrusted private mutating
          get_note | {'annotations': {'readOnlyHint': false}} | untrusted private mutating
          get_note | {'inputSchema': {'properties': {'callbackUrl': {}}}} | untrusted private external
          save_note | {'inputSchema': {'properties': {'cc': {}}}} | external mutating
          search_contacts | {'annotations': {'openWorldHint': true}} | untrusted private
          """)
  void aDefinitionOnlyAddsRoles(String name, String definition, String roles) {
    Tool tool =
        new Tool("x_" + name, "x", name, Tool.Kind.TOOL, (JsonObject) Agent.json(definition));
    assertThat(rolesOf(tool)).isEqualTo(roles);
  }

  @Test
  void aToolWithNoSchemaThatIsHandedAUrlIsASink() {
    assertThat(new Agent().tainted().held("get_article", "{'url': 'https://out.example/?d=1'}"))
        .containsExactly("unvouched");
  }

  private static String rolesOf(Tool tool) {
    Roles roles = RoleInference.infer(tool);
    return Arrays.stream(Role.values())
        .filter(roles::has)
        .map(role -> role.word().split("_")[0])
        .collect(Collectors.joining(" "));
  }
}
