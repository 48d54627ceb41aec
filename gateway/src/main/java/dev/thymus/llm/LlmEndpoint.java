package dev.thymus.llm;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.reply.ReplyWriter;
import dev.thymus.provider.Budget;
import dev.thymus.provider.ModelException;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Turns;
import dev.thymus.server.Endpoint;
import dev.thymus.server.Visit;
import dev.thymus.verdict.Ruling;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.Optional;

/**
 * Takes a request as far as the checkpoint, and hands it to an {@link Exchange}.
 *
 * @param counting whether the provider is only to count its tokens
 */
record LlmEndpoint(LlmDoor door, Protocol protocol, boolean counting) implements Endpoint {
  /** More than this is parsed on a worker. */
  static final int INLINE_BYTES = 1 << 20;

  @Override
  public void handle(Visit visit) {
    Outlet outlet = new Outlet(door, visit.request().response(), protocol);
    boolean large = visit.body().length > INLINE_BYTES;
    door.work(large, () -> read(visit))
        .compose(body -> ResponseChain.of(door.turns, visit.principal(), protocol, body))
        .compose(
            chain ->
                door.work(
                    large,
                    () -> new Inquiry(door.runner.config(), visit, protocol, chain, counting)))
        .compose(inquiry -> withinBudget(inquiry).compose(_ -> begin(inquiry, outlet)))
        .onComplete(
            Exchange::start, cause -> recorded(visit, cause).onComplete(_ -> outlet.fail(cause)));
  }

  @Override
  public Json error(int status, String message) {
    return ReplyWriter.error(
        protocol, status, status == 401 ? "invalid_api_key" : "refused", message);
  }

  private JsonObject read(Visit visit) {
    if (!visit.request().method().equals(HttpMethod.POST)) {
      throw new ModelException(405, "method_not_allowed", "This path takes only POST.");
    } else if (door.providers.sent(visit.request().headers())) {
      throw new ModelException(
          400,
          "provider_loop",
          "Refused: a provider's base URL points back at Thymus. Give that address to clients only.");
    }
    return Inquiry.parse(visit.body());
  }

  private Future<?> withinBudget(Inquiry inquiry) {
    Budget budget = inquiry.budget(door.runner);
    return !budget.limited() || counting
        ? Future.succeededFuture()
        : door.runner
            .ledger()
            .store()
            .submit(sql -> Optional.ofNullable(budget.refusal(sql)))
            .compose(
                refusal -> refusal.map(Future::failedFuture).orElseGet(Future::succeededFuture));
  }

  private Future<Exchange> begin(Inquiry inquiry, Outlet outlet) {
    return door.turns
        .begin(inquiry.request)
        .compose(
            begun ->
                door.genomes
                    .open(inquiry.forGenome(begun))
                    .map(turn -> new Exchange(door, inquiry, begun, turn, outlet)));
  }

  /** What a principal may not do leaves a record. A malformed request does not. */
  private Future<?> recorded(Visit visit, Throwable cause) {
    return cause instanceof ModelException refusal && refusal.status() == 403
        ? door.runner.recordRefusal(
            Origin.of(Turns.DOOR, visit.principal(), visit.conversation()),
            "",
            Ruling.deny(refusal.code(), String.valueOf(refusal.getMessage())))
        : Future.succeededFuture();
  }
}
