package dev.thymus.mcp.inbound;

import dev.thymus.approval.Answer;
import dev.thymus.approval.Approval;
import dev.thymus.approval.Evidence;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A request for approval as the client's own elicitation form. */
final class ApprovalForm {
  static final String KEY = "thymus_approval";
  private static final int LONGEST_ARGUMENTS = 4000;

  private ApprovalForm() {}

  static JsonObject question(Approval approval) {
    List<Answer> answers = Stream.of(Answer.values()).filter(approval::admits).toList();
    JsonObject choice =
        Json.object(
            "type",
            "string",
            "title",
            "Your decision",
            "enum",
            answers.stream().map(Answer::word).toList(),
            "enumNames",
            answers.stream().map(Answer::label).toList());
    String message =
        "Thymus is holding a call until you decide (request "
            + approval.id()
            + "). If the call gives up waiting, answer in the console instead.\n"
            + String.join("\n", Evidence.lines(approval, LONGEST_ARGUMENTS));
    JsonObject schema =
        Json.object(
            "type",
            "object",
            "properties",
            Json.object("decision", choice),
            "required",
            List.of("decision"));
    return Json.object(
        "method",
        "elicitation/create",
        "params",
        Json.object("message", message, "requestedSchema", schema));
  }

  /**
   * Empty when the form was dismissed or not filled in, which leaves the request to the console.
   */
  static Optional<Answer> answer(JsonObject result) {
    return switch (result.text("action", "")) {
      case "accept" -> Answer.named(result.child("content").text("decision", ""));
      case "decline" -> Optional.of(Answer.DENY);
      default -> Optional.empty();
    };
  }
}
