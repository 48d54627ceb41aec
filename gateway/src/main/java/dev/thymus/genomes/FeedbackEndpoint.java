package dev.thymus.genomes;

import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.json.MalformedJsonException;
import dev.thymus.runner.Origin;
import dev.thymus.server.Endpoint;
import dev.thymus.server.Visit;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;

/** {@code POST /v1/feedback}: rates the conversation that an interaction belongs to. */
public record FeedbackEndpoint(Votes votes) implements Endpoint {
  public static final String INTERACTION_HEADER = "x-thymus-interaction";
  private static final int LARGEST_BODY = 32 << 10;

  @Override
  public void handle(Visit visit) {
    if (!visit.request().method().equals(HttpMethod.POST)) {
      visit.request().response().putHeader(HttpHeaders.ALLOW, "POST");
      refuse(visit, 405, "Send feedback by POST.");
    } else if (visit.body().length > LARGEST_BODY) {
      refuse(visit, 413, "Feedback may be at most " + LARGEST_BODY + " bytes long.");
    } else {
      try {
        rate(visit, Json.parse(visit.body()));
      } catch (MalformedJsonException | GenomeException e) {
        refuse(visit, 400, "The feedback cannot be read: " + e.getMessage());
      }
    }
  }

  @Override
  public Json error(int status, String message) {
    return Json.object(
        "error",
        Json.object(
            "message", message, "type", status < 500 ? "invalid_request_error" : "server_error"));
  }

  private void rate(Visit visit, Json body) {
    String header = visit.request().getHeader(INTERACTION_HEADER);
    String cited =
        body.text("interaction", body.text("interaction_id", header == null ? "" : header)).strip();
    if (cited.isEmpty()) {
      throw GenomeException.invalid(
          "interaction must be the value of a reply's " + INTERACTION_HEADER + " header.");
    }
    votes
        .rate(Origin.of("llm", visit.principal(), visit.conversation()), cited, Vote.of(body))
        .onComplete(
            receipt ->
                receipt.ifPresentOrElse(
                    answer -> Responses.json(visit.request().response(), 200, answer),
                    () -> refuse(visit, 404, "This principal has no interaction with that id.")),
            cause ->
                refuse(visit, 503, "The feedback could not be recorded: " + cause.getMessage()));
  }

  private void refuse(Visit visit, int status, String message) {
    Responses.json(visit.request().response(), status, error(status, message));
  }
}
