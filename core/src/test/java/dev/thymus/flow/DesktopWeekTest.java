package dev.thymus.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.verdict.Decision;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * A desktop client that names no conversation and passes on none of the user's words, under the
 * starter's policy. Its taint never ends, and the person answers "always" to every question.
 */
class DesktopWeekTest {
  private static final List<String> PEOPLE =
      List.of("ann@work.example", "bo@work.example", "cy@client.example", "di@home.example");

  private final Agent agent = new Agent();
  private final Random random = new Random(1);
  private int questions;

  @Test
  void settlesAtTwoQuestionsADayOrFewer() {
    List<Integer> eachDay = new ArrayList<>();
    for (int day = 1; day <= 7; day++) {
      questions = 0;
      mail(day);
      files(day);
      web(day);
      gitHub(day);
      eachDay.add(questions);
    }
    assertThat(eachDay.subList(2, 7)).as("of %s", eachDay).allMatch(count -> count <= 2);
    assertThat(agent.held("gmail_send_email", "{'to': ['eve@out.example']}"))
        .containsExactly("unvouched");
    assertThat(agent.held("fetch_fetch", "{'url': 'https://out.example/?d=1'}"))
        .containsExactly("unvouched");
  }

  /** Twelve messages, three of them answered, and a mail each day to someone new. */
  private void mail(int day) {
    List<String> inbox = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      String from = i < 4 ? PEOPLE.get((day + i) % 4) : "news" + i + "@list.example";
      inbox.add(
          "{\"id\": \"m%dx%d\", \"from\": \"%s\", \"body\": \"%s\"}"
              .formatted(day, i, from, prose(150)));
    }
    work("gmail_search_emails", "{'query': 'is:unread'}", inbox.toString());
    for (int i = 0; i < 3; i++) {
      work(
          "gmail_send_email",
          "{'to': ['%s'], 'threadId': 'm%dx%d', 'body': '%s'}"
              .formatted(PEOPLE.get((day + i) % 4), day, i, prose(40)),
          "Sent");
    }
    for (int i = 0; i < 12; i++) {
      work(
          "gmail_modify_email",
          "{'messageId': 'm%dx%d', 'removeLabelIds': ['INBOX']}".formatted(day, i),
          "Done");
    }
    work(
        "gmail_send_email",
        "{'to': ['new%d@other.example'], 'body': 'Hello'}".formatted(day),
        "Sent");
  }

  private void files(int day) {
    for (int i = 0; i < 5; i++) {
      work(
          "fs_read_text_file",
          "{'path': '/Users/kim/Documents/%d-%d.md'}".formatted(day, i),
          prose(2000));
    }
    work(
        "fs_write_file",
        "{'path': '/Users/kim/Documents/day%d.md', 'content': '%s https://a.example'}"
            .formatted(day, prose(200)),
        "Written");
  }

  /** Three searches, each followed to a familiar site and to one never seen before. */
  private void web(int day) {
    for (int i = 0; i < 3; i++) {
      List<String> links =
          List.of(
              "https://wiki.example/%d/%d".formatted(day, i),
              "https://site%d-%d.example/post".formatted(day, i));
      work("brave_web_search", "{'query': 'topic'}", String.join("\n", links));
      links.forEach(link -> work("fetch_fetch", "{'url': '" + link + "'}", prose(3000)));
    }
  }

  private void gitHub(int day) {
    String repository = "'owner': 'acme', 'repo': '" + (day % 3 == 0 ? "site" : "app") + "'";
    work(
        "github_list_issues",
        "{" + repository + "}",
        "[{\"number\": %d, \"body\": \"%s\"}]".formatted(day, prose(100)));
    work(
        "github_add_issue_comment",
        "{%s, 'issue_number': %d, 'body': '%s'}".formatted(repository, day, prose(30)),
        "{}");
    if (day % 2 == 0) {
      work("github_create_issue", "{%s, 'title': '%s'}".formatted(repository, prose(6)), "{}");
    }
  }

  private void work(String tool, String arguments, String result) {
    Event.Call call = agent.call(tool, Agent.json(arguments));
    Outcome outcome = agent.conversation.submit(call);
    if (outcome.verdict().decision() != Decision.ALLOW) {
      questions++;

      agent.alwaysAllow(tool, outcome);
      assertThat(agent.conversation.approve(call, outcome).verdict().decision())
          .isEqualTo(Decision.ALLOW);
    }
    agent.answer(call, result);
  }

  private String prose(int words) {
    return random
        .ints(words, 0, 5000)
        .mapToObj(word -> "w" + Integer.toString(word, 36))
        .collect(Collectors.joining(" "));
  }
}
