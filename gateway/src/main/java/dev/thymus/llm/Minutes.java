package dev.thymus.llm;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.genomes.Turn;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.reply.ReplyReader;
import dev.thymus.provider.Budget;
import dev.thymus.provider.Usage;
import dev.thymus.runner.ToolUse;
import dev.thymus.runner.Turns;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Records how an exchange ended: for the audit trail, the next turn, the genome and the budget. */
final class Minutes {
  private final LlmDoor door;
  private final Inquiry inquiry;
  private final Turns.Begun begun;
  private final Turn turn;
  private final Screen screen;
  private final ReplyReader reader;
  private final Budget budget;
  private final long startNanos = System.nanoTime();

  Minutes(
      LlmDoor door,
      Inquiry inquiry,
      Turns.Begun begun,
      Turn turn,
      Screen screen,
      ReplyReader reader) {
    this.door = door;
    this.inquiry = inquiry;
    this.begun = begun;
    this.turn = turn;
    this.screen = screen;
    this.reader = reader;
    budget = inquiry.budget(door.runner);
  }

  /** Whether the tokens count against a budget. */
  boolean counted() {
    return budget.limited();
  }

  Future<?> answered() {
    List<ToolUse> calls = screen.calls();
    return end(
        new Turns.Ending(
            screen.verdict(),
            detail("answered", null),
            screen.released(),
            calls,
            true,
            stored(reader.id()),
            ResponseChain.notesOnAnswer(calls)),
        true,
        true);
  }

  /** The request is as the model read it, or would have, and the text what the client is told. */
  Future<?> refused(String id, JsonObject request, String text) {
    String stored = stored(id);
    return end(
        new Turns.Ending(
            screen.verdict(),
            detail("refused", null),
            text,
            List.of(),
            false,
            stored,
            stored.isEmpty() ? JsonObject.EMPTY : ResponseChain.notesOnRefusal(request, text)),
        !begun.refused(),
        true);
  }

  /** Billed says whether the model may have been at work. */
  Future<?> failed(String error, boolean billed) {
    if (inquiry.request.counting()) {
      return Future.succeededFuture();
    }
    return end(
            new Turns.Ending(
                screen.verdict(),
                detail("failed", error),
                screen.released(),
                List.of(),
                false,
                "",
                JsonObject.EMPTY),
            billed,
            false)
        .onFailure(door.log::fault);
  }

  /** What a reply says of its genome, and of any rule that spoke. */
  JsonObject gsep(Verdict verdict, @Nullable String approvalId) {
    return Json.object(
        "genome_id",
        inquiry.genome,
        "status",
        turn.status().summary(),
        "verdict",
        verdict.rulings().isEmpty()
            ? null
            : Json.object(
                "decision",
                verdict.decision().word(),
                "rule",
                verdict.rule(),
                "approval_id",
                approvalId));
  }

  private Future<?> end(Turns.Ending ending, boolean billed, boolean interaction) {
    Usage usage = reader.usage();
    boolean measured = usage.total() > 0;
    // Leaving before the provider's figures come saves nothing.
    Usage spent =
        ending.answered() && measured
            ? usage
            : usage.atLeast(Usage.estimate(measured ? 0 : inquiry.bytes, screen.characters()));
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    int findings = ending.verdict().rulings().size() + begun.verdict().rulings().size();
    return door.turns.end(
        begun,
        ending,
        (sql, _, tainted) -> {
          if (billed) {
            budget.spend(sql, spent);
          }
          if (interaction) {
            door.genomes.record(
                sql,
                turn,
                new Turn.Measures(
                    measured ? usage.input() : -1,
                    measured ? usage.output() : -1,
                    millis,
                    Math.max(findings, ending.answered() ? 0 : 1),
                    tainted));
          }
        });
  }

  private JsonObject detail(String outcome, @Nullable String error) {
    Usage usage = reader.usage();
    return Json.object(
        "outcome", outcome,
        "error", error == null ? null : door.runner.checkpoint().withoutSecrets(error),
        "interaction", turn.interaction(),
        "input_tokens", usage.total() > 0 ? usage.input() : null,
        "output_tokens", usage.total() > 0 ? usage.output() : null);
  }

  /** The id if a later request can go on from it, and otherwise "". */
  private String stored(String id) {
    return inquiry.protocol == Protocol.RESPONSES
            && !inquiry.translated()
            && inquiry.body.get("store") != Json.Literal.FALSE
        ? id
        : "";
  }
}
