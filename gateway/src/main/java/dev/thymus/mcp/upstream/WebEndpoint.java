package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.http.Responses;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A URL of a remote server, and the headers that may be sent to its origin and nowhere else. */
final class WebEndpoint {
  private final Surroundings around;
  private final UpstreamConfig.Remote remote;
  private final URI url;
  private final RequestOptions get;
  private final RequestOptions post;
  private final RequestOptions delete;
  private final MultiMap headers = HttpHeaders.headers();

  WebEndpoint(Surroundings around, UpstreamConfig.Remote remote, URI url) {
    this.around = around;
    this.remote = remote;
    this.url = url;
    boolean secure = "https".equalsIgnoreCase(url.getScheme());
    String path =
        (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
            + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
    get =
        new RequestOptions()
            .setSsl(secure)
            .setHost(url.getHost().replaceAll("[\\[\\]]", ""))
            .setPort(portOf(url))
            .setURI(path);
    post = new RequestOptions(get).setMethod(HttpMethod.POST);
    delete = new RequestOptions(get).setMethod(HttpMethod.DELETE);
    remote.headers().forEach(headers::set);
  }

  /** Another place on the same origin, or null for one that is elsewhere or malformed. */
  @Nullable WebEndpoint resolve(@Nullable String reference) {
    try {
      URI other =
          reference == null
              ? null
              : reference.startsWith("?")
                  ? URI.create(url.toString().split("\\?")[0] + reference)
                  : url.resolve(reference);
      boolean sameOrigin =
          other != null
              && url.getScheme().equalsIgnoreCase(other.getScheme())
              && url.getHost().equalsIgnoreCase(other.getHost())
              && portOf(url) == portOf(other);
      return sameOrigin ? new WebEndpoint(around, remote, Objects.requireNonNull(other)) : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** A request on a live connection. If this fails, nothing has been sent. */
  Future<HttpClientRequest> open(HttpMethod method) {
    return around
        .http()
        .request(
            method.equals(HttpMethod.POST) ? post : method.equals(HttpMethod.GET) ? get : delete)
        .map(
            request -> {
              request.headers().addAll(headers);
              return request.exceptionHandler(_ -> {});
            });
  }

  static boolean isEventStream(HttpClientResponse response) {
    String type = response.getHeader(HttpHeaders.CONTENT_TYPE);
    return response.statusCode() == 200
        && type != null
        && type.regionMatches(true, 0, Responses.EVENT_STREAM, 0, Responses.EVENT_STREAM.length());
  }

  static String describe(int status) {
    return "it answered HTTP "
        + status
        + (status == 401 || status == 403 ? "; check the credentials under its headers" : "");
  }

  private static int portOf(URI url) {
    return url.getPort() >= 0
        ? url.getPort()
        : "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
  }
}
