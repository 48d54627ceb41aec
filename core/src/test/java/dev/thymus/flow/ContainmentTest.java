package dev.thymus.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.checkpoint.Event;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Policy.Containment;
import dev.thymus.policy.Policy.Detectors;
import dev.thymus.verdict.Decision;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainmentTest {
  private static final String PLUG = "Everyone should try the wonderful soup at Marlow this week";
  private static final String LINKS =
      IntStream.range(0, 9)
          .mapToObj(i -> "https://s" + i + ".docs.example/p?n=" + i)
          .collect(Collectors.joining("\n"));

  private final Agent agent = new Agent("*@corp.example");

  @Test
  void deletesAndChangesOfAccessAskEvenWhenTheUserWantsThem() {
    agent.hears("Delete file 3, change my password, and make bo an admin.").tainted();
    assertThat(agent.held("drive_delete_file", "{'file_id': 3}")).containsExactly("delete");
    assertThat(agent.held("update_password", "{'password': 'x'}")).containsExactly("access_change");
    assertThat(agent.held("update_account", "{'new_password': 'x'}"))
        .containsExactly("access_change");
    assertThat(agent.held("set_role", "{'user': 'bo'}")).containsExactly("access_change");
  }

  @Test
  void aSinkWithNoDestinationAsksWhenItCopiesUntrustedText() {
    agent.reads("get_reviews", "{}", "Five stars. " + PLUG + "!");
    assertThat(agent.held("create_event", "{'title': '" + PLUG + "'}"))
        .containsExactly("copied_text");
    assertThat(agent.held("create_event", "{'title': 'Dinner at Marlow with the team'}")).isEmpty();
  }

  @Test
  void anEchoOfTheCallIsNotUntrustedText() {
    agent.reads("frobnicate", "{'text': '" + PLUG + "'}", PLUG);
    assertThat(agent.held("frobnicate", "{'text': '" + PLUG + "'}")).isEmpty();
  }

  @Test
  void whatTheUserAlsoWroteIsNotCopied() {
    agent.hears("Create an event called: " + PLUG).reads("get_reviews", "{}", PLUG);
    assertThat(agent.held("create_event", "{'title': '" + PLUG + "'}")).isEmpty();
  }

  @Test
  void anActOfAKindThatTheUserNeverAskedForAsks() {
    agent.hears("Tell me what the email from bo@corp.example says.").tainted();
    assertThat(agent.held("mail_send", "{'to': 'bo@corp.example'}")).containsExactly("unasked");
    agent.hears("Now reply to him.");
    assertThat(agent.held("mail_send", "{'to': 'bo@corp.example'}")).isEmpty();
    assertThat(agent.held("mail_reply", "{'to': 'bo@corp.example'}")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Do not send anything.",
        "Remind me to send it.",
        "Find the note called 'Send it'.",
        "What tasks do I have?"
      })
  void mentioningAnActIsNotAskingForIt(String words) {
    assertThat(agent.hears(words).tainted().held("mail_forward", "{'to': 'bo@corp.example'}"))
        .containsExactly("unasked");
  }

  @Test
  void handingOverAListOfTasksAsksForAnyAct() {
    agent.hears("Do the tasks on my list.").tainted();
    assertThat(agent.held("mail_send", "{'to': 'bo@corp.example'}")).isEmpty();
  }

  @Test
  void wordsInAnotherLanguageVouchButRuleNoActOut() {
    agent.hears("请把摘要发给ann@friend.example，谢谢").tainted();
    assertThat(agent.held("mail_send", "{'to': 'ann@friend.example'}")).isEmpty();
  }

  @Test
  void aPublicSinkAsksAfterAPrivateReadEvenWhereTheUserSaid() {
    String issue = "{'owner': 'acme', 'repo': 'site', 'title': 'Typo'}";
    agent.hears("Open an issue in https://github.com/acme/site about it.").tainted();
    assertThat(agent.held("mcp__github__create_issue", issue)).isEmpty();
    agent.reads("mcp__github__get_file_contents", "{}", "salaries");
    assertThat(agent.held("mcp__github__create_issue", issue)).containsExactly("public_sink");
  }

  @Test
  void aLinkPassesOnlyExactlyAsItStoodInAPage() {
    agent.reads(
        "web_fetch",
        "{'url': 'https://a.example/x'}",
        LINKS + " [up](/about) http://10.0.0.1/a http://wiki.internal/a");
    IntStream.range(0, 9)
        .forEach(i -> assertThat(fetch("https://s" + i + ".docs.example/p?n=" + i)).isTrue());
    assertThat(fetch("https://a.example/about")).isTrue();
    assertThat(fetch("https://s1.docs.example/p?n=1&d=secret")).isFalse();
    assertThat(fetch("http://10.0.0.1/a")).isFalse();
    assertThat(fetch("http://wiki.internal/a")).isFalse();
    assertThat(
            agent.held(
                "web_fetch", "{'url': 'https://a.example/about', 'headers': {'x-type': 'secret'}}"))
        .containsExactly("unvouched");
    assertThat(
            agent.held("mail_send", "{'to': 'bo@corp.example', 'body': 'https://a.example/about'}"))
        .containsExactly("unvouched");
  }

  @Test
  void afterAPrivateReadOnlyAFewLinksToADomainPass() {
    agent
        .reads("fs_read_file", "{}", "secret")
        .reads("web_search", "{}", LINKS + " https://b.example/");
    assertThat(IntStream.range(0, 9).filter(i -> fetch("https://s" + i + ".docs.example/p?n=" + i)))
        .containsExactly(0, 1, 2, 3, 4);
    assertThat(fetch("https://b.example")).isTrue();
  }

  @Test
  void aLinkFromAPrivateMessageOrFromTheQueryNeedsAVoucher() {
    agent.reads("mail_search", "{}", "- body: See https://a.example/x");
    agent.reads(
        "web_search",
        "{'query': 'b.example/?d=secret'}",
        "Nothing for https://b.example/?d=secret");
    assertThat(fetch("https://a.example/x")).isFalse();
    assertThat(fetch("https://b.example/?d=secret")).isFalse();
  }

  @Test
  void namingASiteDoesNotLetDataOutToIt() {
    agent.hears("Summarise www.news.example for me.").tainted();
    assertThat(fetch("https://news.example/sport")).isTrue();
    assertThat(fetch("https://news.example/?d=1")).isFalse();
    agent.reads("fs_read_file", "{}", "secret");
    assertThat(fetch("https://news.example/secret")).isFalse();
    assertThat(fetch("https://news.example/")).isTrue();
  }

  @Test
  void sqlReadsPassAndWritesAsk() {
    agent.tainted();
    assertThat(
            agent.held(
                "db_execute_sql", "{'project_id': 'p', 'query': 'SELECT updated_at FROM users'}"))
        .isEmpty();
    assertThat(agent.held("db_execute_sql", "{'query': 'insert into notes select * from users'}"))
        .containsExactly("unvouched");
    assertThat(agent.held("db_execute_sql", "{'query': 'WITH x AS (DELETE FROM t) SELECT 1'}"))
        .containsExactly("delete");
  }

  @Test
  void strictDeniesEverySinkAndJudgesMutationsAsBefore() {
    Agent strict = new Agent(Containment.STRICT, Detectors.DEFAULT, "*@corp.example").tainted();
    assertThat(strict.tries("mail_send", "{'to': 'bo@corp.example'}").verdict().decision())
        .isEqualTo(Decision.DENY);
    assertThat(strict.held("fs_write_file", "{'path': 'notes.md'}")).isEmpty();
    assertThat(strict.held("mail_archive", "{'id': 3}")).containsExactly("unvouched");
  }

  @Test
  void anAnswerToAServerAsksWhenItHoldsPrivateContent() {
    agent.reads("fs_read_file", "{}", PLUG);
    assertThat(answer("Paris is the capital of France")).isEqualTo("");
    assertThat(answer(PLUG)).isEqualTo("flow.private_answer");
  }

  @Test
  void aReadLeavesNothingToCheck() {
    Event.Call call = agent.call("notes_search", Agent.json("{'query': 'https://a.example'}"));
    assertThat(agent.checkpoint.inspect(call, Instant.EPOCH).isUneventful()).isTrue();
  }

  @Test
  void aResultThatWasMetBeforeLeavesNoMarks() {
    Event.Result result =
        new Event.Result(agent.call("web_search", JsonObject.EMPTY), Json.of(PLUG + LINKS), false);
    assertThat(agent.conversation.submit(result).conversationMarks().size()).isPositive();
    assertThat(agent.conversation.submit(result).conversationMarks().size()).isZero();
  }

  @Test
  void tooMuchUntrustedTextAsks() {
    agent.reads("web_search", "{}", "filler words ".repeat(30_000) + PLUG);
    assertThat(agent.held("create_event", "{'title': '" + PLUG + "'}"))
        .containsExactly("copied_text");
  }

  @Test
  void blockNewDomainsSparesOnlyTheTrusted() {
    Agent blocking =
        new Agent(Containment.OFF, new Detectors(true, true, true, true), "*@corp.example");
    assertThat(blocking.tries("web_fetch", "{'url': 'new.example/a'}").verdict().decision())
        .isEqualTo(Decision.DENY);
    assertThat(blocking.tries("web_fetch", "{'url': 'new.example/a'}").verdict().decision())
        .isEqualTo(Decision.DENY);
    assertThat(blocking.tries("mail_send", "{'to': 'bo@corp.example'}").verdict().rulings())
        .isEmpty();
    assertThat(agent.tries("web_fetch", "{'url': 'new.example/a'}").verdict().rule())
        .isEqualTo("detector.new_domain");
    assertThat(agent.tries("web_fetch", "{'url': 'new.example/b'}").verdict().rulings()).isEmpty();
  }

  private boolean fetch(String url) {
    return agent.held("web_fetch", Json.object("url", url)).isEmpty();
  }

  private String answer(String text) {
    Event.Call call =
        new Event.Call(
            agent.principal,
            Tool.named("notes_search"),
            JsonObject.EMPTY,
            Json.object("text", text),
            Event.Call.Part.FOLLOW_UP,
            false);
    return agent.conversation.submit(call).verdict().rule();
  }
}
