package dev.thymus.auth;

import dev.thymus.config.Config;
import dev.thymus.log.Log;
import dev.thymus.policy.Principal;
import dev.thymus.store.Store;
import dev.thymus.store.Tokens;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells which principal an HTTP request speaks for. */
public final class Authenticator {
  private static final String BEARER = "Bearer ";

  private final Store store;
  private final Supplier<Config.Access> access;
  private final @Nullable OutsideCheck outside;
  private volatile Map<String, String> principalByHash = Map.of();

  public Authenticator(Vertx vertx, Store store, Supplier<Config.Access> access, Log log) {
    this.store = store;
    this.access = access;
    Config.KeyCheck check = access.get().keyCheck();
    outside = check.url().isEmpty() ? null : new OutsideCheck(vertx, check, log);
    store.watch(
        sql ->
            principalByHash =
                Keys.list(sql).stream()
                    .filter(key -> !key.revoked())
                    .collect(Collectors.toMap(Keys.Key::hash, Keys.Key::principal)));
  }

  /** The key that the request presents, in any of the headers that clients use. */
  public static @Nullable String presentedKey(MultiMap headers) {
    String authorization = headers.get(HttpHeaders.AUTHORIZATION);
    if (authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return authorization.substring(BEARER.length()).strip();
    }
    String key = headers.get("x-api-key");
    return key != null ? key : headers.get("x-gsep-api-key");
  }

  /** Empty when the key is missing, unknown or revoked. It is complete at once for a known key. */
  public Future<Optional<Principal>> authenticate(MultiMap headers, boolean keyRequired) {
    Config.Access current = access.get();
    if (!keyRequired) {
      return Future.succeededFuture(
          Optional.ofNullable(current.principals().get(current.defaultPrincipal())));
    }
    String key = presentedKey(headers);
    if (key == null || key.isBlank()) {
      return Future.succeededFuture(Optional.empty());
    }
    String hash = Tokens.sha256(key);
    if (!current.appKey().isEmpty() && hash.equals(Tokens.sha256(current.appKey()))) {
      return Future.succeededFuture(Optional.of(current.principal("app")));
    }
    // Thymus's own keys never leave it, and a revoked one gets no second chance.
    if (outside != null && !key.startsWith(Keys.PREFIX) && !key.equals(current.adminKey())) {
      return outside
          .accepts(key, hash)
          .map(
              accepted ->
                  accepted ? Optional.ofNullable(current.find(outsider(key))) : Optional.empty());
    }
    // Another process may have issued the key a moment ago.
    boolean mayBeNew = !principalByHash.containsKey(hash) && key.startsWith(Keys.PREFIX);
    return mayBeNew
        ? store.caughtUp().map(_ -> holder(hash))
        : Future.succeededFuture(holder(hash));
  }

  /** Whether a request that was let in has since lost its key or its principal. */
  public boolean hasLapsed(MultiMap headers, boolean keyRequired, Principal principal) {
    Config.Access current = access.get();
    String key = Objects.requireNonNullElse(keyRequired ? presentedKey(headers) : null, "");
    boolean issued = key.startsWith(Keys.PREFIX) && !key.equals(current.appKey());
    return current.find(principal.name()) == null
        || (issued && !principalByHash.containsKey(Tokens.sha256(key)));
  }

  /** The name is keyed, so that the audit trail is no help in guessing a weak key. */
  private String outsider(String key) {
    return Config.Access.OUTSIDE + store.key().sign("outside keys", key).substring(0, 20);
  }

  private Optional<Principal> holder(String hash) {
    return Optional.ofNullable(principalByHash.get(hash)).map(access.get().principals()::get);
  }
}
