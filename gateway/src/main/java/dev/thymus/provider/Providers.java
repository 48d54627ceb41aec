package dev.thymus.provider;

import dev.thymus.config.ProviderConfig;
import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.http.Responses;
import dev.thymus.store.Tokens;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Connections to providers. Use it on the event loop. */
public final class Providers {
  /** The code of the failure that says what to set. */
  public static final String NONE_SET = "no_provider";

  static final String WHAT_TO_SET =
      "Set ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY, PERPLEXITY_API_KEY or OLLAMA_HOST where Thymus starts, or list one under providers in thymus.yaml.";

  private static final CharSequence API_KEY = HttpHeaders.createOptimized("x-api-key");
  private static final CharSequence VERSION = HttpHeaders.createOptimized("anthropic-version");
  private static final CharSequence VIA = HttpHeaders.createOptimized("x-thymus-via");
  private static final int CONNECTIONS_PER_PROVIDER = 8192;
  private static final int CONNECT_MILLIS = 10_000;

  /** As long as the official SDKs wait. */
  private static final int SILENCE_SECONDS = 600;

  /** Under the five seconds after which Node's and uvicorn's servers close an idle connection. */
  private static final int KEEP_ALIVE_SECONDS = 4;

  private final Vertx vertx;
  private final String mark = Tokens.random(5);
  private @Nullable HttpClient client;

  public Providers(Vertx vertx) {
    this.vertx = vertx;
  }

  /** Whether this process sent the request itself, by an address not known to be its own. */
  public boolean sent(MultiMap headers) {
    return mark.equals(headers.get(VIA));
  }

  /**
   * A request with the provider's key, on a live connection. Nothing has been sent yet.
   *
   * @param path what follows the provider's URL, with any query
   */
  public Future<HttpClientRequest> open(
      Route route, Protocol protocol, HttpMethod method, String path) {
    ProviderConfig provider = route.provider();
    URI url = provider.url();
    boolean secure = url.getScheme().equals("https");
    String query = url.getRawQuery();
    String host = url.getHost();
    RequestOptions options =
        new RequestOptions()
            .setMethod(method)
            .setSsl(secure)
            .setHost(host.startsWith("[") ? host.substring(1, host.length() - 1) : host)
            .setPort(url.getPort() >= 0 ? url.getPort() : secure ? 443 : 80)
            .setURI(
                url.getRawPath()
                    + path
                    + (query == null ? "" : (path.contains("?") ? "&" : "?") + query));
    return client()
        .request(options)
        .transform(
            opened ->
                opened.succeeded()
                    ? Future.succeededFuture(signed(opened.result(), route, protocol))
                    : Future.failedFuture(unreachable(provider, opened.cause())));
  }

  /** What to tell a caller whose request broke on the way. */
  public static ModelException broken(Route route, Throwable cause) {
    return cause instanceof ModelException known
        ? known
        : new ModelException(
            502,
            "provider_error",
            "The provider \"%s\" gave no usable answer: %s"
                .formatted(route.provider(), cause.getMessage()));
  }

  private HttpClientRequest signed(HttpClientRequest request, Route route, Protocol protocol) {
    MultiMap headers = request.headers().set(HttpHeaders.CONTENT_TYPE, Responses.JSON);
    headers.set(VIA, mark);
    if (protocol == Protocol.MESSAGES) {
      headers.set(VERSION, "2023-06-01");
    }
    if (!route.key().isEmpty() && protocol == Protocol.MESSAGES) {
      headers.set(API_KEY, route.key());
    } else if (!route.key().isEmpty()) {
      headers.set(HttpHeaders.AUTHORIZATION, "Bearer " + route.key());
    }
    route.provider().headers().forEach(headers::set);
    return request.exceptionHandler(_ -> {});
  }

  private static ModelException unreachable(ProviderConfig provider, Throwable cause) {
    return provider.setUp() || provider.url().getScheme().equals("https")
        ? new ModelException(
            502,
            "provider_unreachable",
            "The provider \"%s\" cannot be reached: %s".formatted(provider, cause.getMessage()))
        : new ModelException(
            503, NONE_SET, "No model provider is set up, and no Ollama runs here. " + WHAT_TO_SET);
  }

  private HttpClient client() {
    if (client == null) {
      client =
          vertx.createHttpClient(
              new HttpClientOptions()
                  .setConnectTimeout(CONNECT_MILLIS)
                  .setReadIdleTimeout(SILENCE_SECONDS)
                  .setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
              new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_PROVIDER));
    }
    return client;
  }
}
