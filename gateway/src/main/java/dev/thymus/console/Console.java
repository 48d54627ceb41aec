package dev.thymus.console;

import dev.thymus.http.Bodies;
import dev.thymus.http.HostCheck;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.log.Log;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rules;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves {@code admin_listen}: the pages to anyone, as they hold no data, and the API to operators.
 */
public final class Console implements Handler<HttpServerRequest> {
  private static final int LARGEST_BODY = 64 << 10;
  private static final Pattern API_PATH = Pattern.compile("(/api/[a-z]+)(?:/([^/]+))?/?");
  private static final String SIGN_IN = "POST /api/session";
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
              + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
              + "require-trusted-types-for 'script'; trusted-types 'none'",
          "Cache-Control",
          "no-store",
          "X-Frame-Options",
          "DENY",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "no-referrer",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cross-Origin-Resource-Policy",
          "same-origin");

  private final Vertx vertx;
  private final Log log;
  private final HostCheck hosts;
  private final SignIn signIn;
  private final Map<String, Function<Request, Future<Json>>> routes;

  /**
   * Makes the admin key's file if it is needed, so it blocks.
   *
   * @param health how this process's upstreams are; it is called on the event loop
   */
  public Console(
      Vertx vertx, Ledger ledger, Supplier<Rules> rules, Supplier<List<Json>> health, Log log) {
    this.vertx = vertx;
    this.log = log;
    hosts = new HostCheck(rules.get().config().serving());
    Reads reads = new Reads(vertx, ledger.store());
    signIn = new SignIn(ledger, reads, () -> rules.get().config());
    TraceApi trace = new TraceApi(ledger, reads, rules);
    ApprovalsApi approvals = new ApprovalsApi(ledger, reads);
    ToolsApi tools = new ToolsApi(ledger, reads, rules);
    StatusApi status = new StatusApi(ledger, reads, rules, health);
    GenomesApi genomes = new GenomesApi(ledger, reads, rules);
    routes =
        Map.ofEntries(
            Map.entry(SIGN_IN, signIn::begin),
            Map.entry("DELETE /api/session", signIn::end),
            Map.entry("GET /api/status", _ -> status.status()),
            Map.entry("GET /api/audit", trace::records),
            Map.entry("GET /api/audit/ID", trace::record),
            Map.entry("GET /api/conversations", trace::conversations),
            Map.entry("GET /api/conversation", trace::conversation),
            Map.entry("POST /api/reset", trace::reset),
            Map.entry("GET /api/approvals", _ -> approvals.pending()),
            Map.entry("POST /api/approvals/ID", approvals::answer),
            Map.entry("GET /api/allowances", _ -> approvals.allowances()),
            Map.entry("DELETE /api/allowances", approvals::forget),
            Map.entry("GET /api/genomes", _ -> genomes.list()),
            Map.entry("GET /api/genome", genomes::genome),
            Map.entry("POST /api/candidates/ID", genomes::answer),
            Map.entry("POST /api/rollback", genomes::rollBack),
            Map.entry("POST /api/ratings/ID", genomes::rate),
            Map.entry("GET /api/tools", _ -> tools.list()),
            Map.entry("POST /api/pins", tools::accept));
  }

  @Override
  public void handle(HttpServerRequest request) {
    HEADERS.forEach(request.response()::putHeader);
    Future.succeededFuture().compose(_ -> serve(request)).onFailure(cause -> fail(request, cause));
  }

  private Future<Void> serve(HttpServerRequest request) {
    String problem = hosts.problemWith(request);
    if (problem != null) {
      throw new ApiException(403, problem);
    }
    String path = String.valueOf(request.path());
    if (request.method().name().equals("GET") && Pages.couldBe(path)) {
      return Pages.send(vertx, path, request.response());
    }
    Matcher parts = API_PATH.matcher(path);
    String id = parts.matches() ? parts.group(2) : null;
    String route =
        request.method()
            + " "
            + (parts.matches() ? parts.group(1) : path)
            + (id == null ? "" : "/ID");
    String token = bearer(request);
    // No body is read before the token is known to be good.
    request.pause();
    return signIn
        .check(token, route.equals(SIGN_IN))
        .andThen(_ -> request.resume())
        .compose(_ -> Bodies.read(request, LARGEST_BODY))
        .map(body -> Request.of(request, token, id == null ? "" : id, body))
        .compose(routes.getOrDefault(route, Console::unknown))
        .onSuccess(answer -> Responses.json(request.response(), 200, answer))
        .mapEmpty();
  }

  private static Future<Json> unknown(Request request) {
    throw new ApiException(404, "The admin API has nothing for this method and path.");
  }

  private static String bearer(HttpServerRequest request) {
    String header = request.headers().get(HttpHeaders.AUTHORIZATION);
    String scheme = "Bearer ";
    return header != null && header.regionMatches(true, 0, scheme, 0, scheme.length())
        ? header.substring(scheme.length()).strip()
        : "";
  }

  private void fail(HttpServerRequest request, Throwable cause) {
    ApiException refusal =
        switch (cause) {
          case ApiException known -> known;
          case Bodies.TooLargeException _ ->
              new ApiException(413, "The body is larger than " + LARGEST_BODY + " bytes.");
          default -> {
            if (Responses.isOpen(request.response())) {
              log.fault(cause);
            }
            yield new ApiException(500, "The request failed. Thymus's log says why.");
          }
        };
    if (refusal.status() == 401) {
      request.response().putHeader("WWW-Authenticate", "Bearer realm=\"thymus console\"");
    }
    Responses.json(
        request.response(), refusal.status(), Json.object("error", refusal.getMessage()));
  }
}
