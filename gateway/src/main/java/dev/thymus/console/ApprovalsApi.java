package dev.thymus.console;

import dev.thymus.approval.Allowances;
import dev.thymus.approval.Answer;
import dev.thymus.approval.Approval;
import dev.thymus.approval.Approvals;
import dev.thymus.config.UsageException;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.Arrays;
import java.util.List;

/** The requests that wait for a person, and what people have said to always allow. */
record ApprovalsApi(Ledger ledger, Reads reads) {
  Future<Json> pending() {
    return reads.read(
        sql ->
            Json.of(
                Approvals.pending(sql, ledger.clock().instant()).stream()
                    .map(ApprovalsApi::withAnswers)
                    .toList()));
  }

  Future<Json> answer(Request request) {
    Answer answer = answerIn(request.fields());
    return ledger.store().submit(sql -> answer(sql, request.id(), answer));
  }

  Future<Json> allowances() {
    return reads.read(
        sql -> Json.of(Allowances.list(sql).stream().map(Allowances.Held::toJson).toList()));
  }

  Future<Json> forget(Request request) {
    Json named =
        Json.object(
            "principal", request.required("principal"),
            "kind", request.required("kind"),
            "value", request.required("value"));
    return ledger
        .store()
        .submit(
            sql -> {
              Allowances.Held held =
                  Allowances.list(sql).stream()
                      .filter(each -> each.toJson().equals(named))
                      .findFirst()
                      .orElseThrow(() -> new ApiException(404, "That is not always allowed."));
              ledger.allowances().remove(sql, held, Request.DOOR, ledger.clock().instant());
              return named;
            });
  }

  private Json answer(Sql sql, String id, Answer answer) {
    Approval approval =
        Approvals.get(sql, id)
            .orElseThrow(() -> new ApiException(404, "There is no such request."));
    if (!approval.admits(answer)) {
      throw new ApiException(
          400,
          "This request takes one of "
              + admitted(approval).stream().map(Answer::word).toList()
              + ".");
    }
    try {
      ledger.answer(sql, id, answer, Request.DOOR);
    } catch (UsageException e) {
      throw new ApiException(409, "Too late: " + e.getMessage() + ".");
    }
    return Json.object("id", id, "answer", answer.word());
  }

  /** Steiner's form is {@code approve}. A body with both could be read two ways. */
  private static Answer answerIn(Json fields) {
    Json approve = fields.get("approve");
    if (fields.get("answer") == null
        && (approve == Json.Literal.TRUE || approve == Json.Literal.FALSE)) {
      return approve == Json.Literal.TRUE ? Answer.ONCE : Answer.DENY;
    }
    return Answer.named(fields.text("answer", ""))
        .filter(_ -> approve == null)
        .orElseThrow(
            () ->
                new ApiException(
                    400,
                    "Give either \"approve\", true or false, or \"answer\", one of "
                        + Arrays.stream(Answer.values()).map(Answer::word).toList()
                        + "."));
  }

  private static Json withAnswers(Approval approval) {
    return approval
        .toJson()
        .with(
            "answers",
            admitted(approval).stream()
                .map(answer -> Json.object("answer", answer.word(), "label", answer.label()))
                .toList());
  }

  private static List<Answer> admitted(Approval approval) {
    return Arrays.stream(Answer.values()).filter(approval::admits).toList();
  }
}
