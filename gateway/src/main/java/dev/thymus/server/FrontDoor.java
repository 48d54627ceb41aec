package dev.thymus.server;

import dev.thymus.auth.Authenticator;
import dev.thymus.config.Config;
import dev.thymus.http.Bodies;
import dev.thymus.http.HostCheck;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.policy.Principal;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes each request on {@code listen} to its endpoint. No body is read before the key is known to
 * be good.
 */
public final class FrontDoor implements Handler<HttpServerRequest> {
  private static final CharSequence CONVERSATION =
      HttpHeaders.createOptimized("X-Thymus-Conversation");
  private static final CharSequence CLAUDE_CODE_SESSION =
      HttpHeaders.createOptimized("x-claude-code-session-id");
  private static final int LONGEST_CONVERSATION = 256;

  private final Map<String, Endpoint> endpoints;
  private final Authenticator authenticator;
  private final HostCheck hosts;
  private final Supplier<Config> config;
  private final Probes probes;
  private final int messageLimit;

  public FrontDoor(
      Supplier<Config> config,
      Authenticator authenticator,
      Map<String, Endpoint> endpoints,
      Probes probes) {
    this.endpoints = endpoints;
    this.authenticator = authenticator;
    this.config = config;
    this.probes = probes;
    Config.Serving serving = config.get().serving();
    hosts = new HostCheck(serving);
    messageLimit = serving.maxMessageBytes();
  }

  @Override
  public void handle(HttpServerRequest request) {
    String path = String.valueOf(request.path());
    Endpoint endpoint =
        endpoints.get(path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
    if (endpoint == null) {
      answerItself(request, path);
      return;
    }
    String problem = hosts.problemWith(request);
    boolean forModels = path.startsWith("/v1/");
    Config now = config.get();
    if (problem != null) {
      refuse(request, endpoint, 403, problem);
    } else if (forModels && !now.models().served()) {
      refuse(request, endpoint, 404, "The LLM gateway is off, as GSEP_GATEWAY_ENABLED is false.");
    } else if (!answerBrowser(request)) {
      boolean keyRequired = forModels ? now.models().keyRequired() : now.access().keyRequired();
      Future<Optional<Principal>> caller =
          authenticator.authenticate(request.headers(), keyRequired);
      if (!caller.isComplete()) {
        request.pause();
        caller = caller.andThen(_ -> request.resume());
      }
      caller.onComplete(
          principal -> admit(request, endpoint, principal.orElse(null), keyRequired),
          cause ->
              refuse(
                  request, endpoint, 503, "The key could not be checked: " + cause.getMessage()));
    }
  }

  private void admit(
      HttpServerRequest request,
      Endpoint endpoint,
      @Nullable Principal principal,
      boolean keyRequired) {
    String named = request.headers().get(CONVERSATION);
    String conversation = named != null ? named : request.headers().get(CLAUDE_CODE_SESSION);
    String length = request.headers().get(HttpHeaders.CONTENT_LENGTH);
    if (principal == null) {
      request.response().putHeader("WWW-Authenticate", "Bearer realm=\"thymus\"");
      refuse(
          request,
          endpoint,
          401,
          "A valid key is needed, as Authorization: Bearer KEY. An operator makes one with `thymus keygen --name PRINCIPAL`.");
    } else if (conversation != null && conversation.length() > LONGEST_CONVERSATION) {
      refuse(
          request,
          endpoint,
          400,
          "A conversation's name may be at most " + LONGEST_CONVERSATION + " characters long.");
    } else if (length != null && Long.parseLong(length) > messageLimit) {
      refuse(
          request,
          endpoint,
          413,
          "Refused: " + new Bodies.TooLargeException(messageLimit).getMessage());
    } else {
      Bodies.read(request, messageLimit)
          .onComplete(
              body ->
                  endpoint.handle(
                      new Visit(
                          request,
                          principal,
                          conversation,
                          body,
                          () ->
                              authenticator.hasLapsed(request.headers(), keyRequired, principal))),
              cause -> refuse(request, endpoint, 413, "Refused: " + cause.getMessage()));
    }
  }

  /**
   * Lets a page of an allowed origin read the answer. Returns true if the request was its
   * preflight.
   */
  private static boolean answerBrowser(HttpServerRequest request) {
    String origin = request.headers().get(HttpHeaders.ORIGIN);
    if (origin == null) {
      return false;
    }
    request
        .response()
        .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
        .putHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "*")
        .putHeader(HttpHeaders.VARY, "Origin");
    boolean preflight = request.method().equals(HttpMethod.OPTIONS);
    if (preflight) {
      request
          .response()
          .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE")
          .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "*, Authorization")
          .setStatusCode(204)
          .end();
    }
    return preflight;
  }

  private void answerItself(HttpServerRequest request, String path) {
    switch (path) {
      case "/health" -> Responses.json(request.response(), 200, probes.health());
      case "/ready" ->
          probes
              .ready()
              .onComplete(
                  details -> Responses.json(request.response(), 200, details),
                  _ ->
                      Responses.json(
                          request.response(), 503, Json.object("status", "unavailable")));
      default ->
          Responses.json(
              request.response(),
              404,
              Json.object(
                  "error",
                  path.startsWith("/v1/")
                      ? "Thymus does not serve this path. It serves /v1/chat/completions, /v1/responses, /v1/messages and /v1/models, unless GSEP_GATEWAY_ENABLED is false. Send other requests to the provider itself."
                      : "There is nothing at this path. MCP is at /mcp."));
    }
  }

  private static void refuse(
      HttpServerRequest request, Endpoint endpoint, int status, String message) {
    Responses.json(request.response(), status, endpoint.error(status, message));
  }
}
