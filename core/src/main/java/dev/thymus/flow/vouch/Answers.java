package dev.thymus.flow.vouch;

import dev.thymus.flow.Exposure;
import dev.thymus.json.Json;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Ruling;
import java.util.ArrayList;
import java.util.List;

/**
 * A client's answers to a server's questions. They go only to the server that asked, so all that
 * matters is whether they hold private content.
 */
public final class Answers {
  private final Vouchers vouchers;
  private final String tool;
  private final List<String> texts = new ArrayList<>();

  public Answers(Vouchers vouchers, String tool, Json answers) {
    this.vouchers = vouchers;
    this.tool = tool;
    answers.forEachText(texts::add);
  }

  /** Judges them in a conversation that {@code taint} has tainted. */
  public Question hear(Recall recall, Exposure.Source taint, List<Ruling> rulings) {
    List<Question.Trace> leaving =
        new Traces(vouchers, recall.conversationMemory()).privateContent(texts);
    if (leaving.isEmpty()) {
      return Question.NONE;
    }
    new Reasons(tool, taint.tool(), rulings).privateAnswer();
    return new Question(List.of(), leaving);
  }
}
