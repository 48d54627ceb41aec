package dev.thymus.console;

import dev.thymus.audit.Entry;
import dev.thymus.config.Config;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.store.PrivateFiles;
import dev.thymus.store.Sql;
import dev.thymus.store.Tokens;
import io.vertx.core.Future;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Who may use the console: the holder of the admin key, or of a session got with that key or with a
 * one-time link. Tokens travel in a header, because a cookie would also go to every other port of
 * the host.
 */
public final class SignIn {
  public static final Duration LINK_LIFETIME = Duration.ofMinutes(10);
  private static final Duration SESSION_LIFETIME = Duration.ofHours(12);
  private static final String KEY_FILE = "thymus-admin.key";
  private static final String LINK = "link";
  private static final String SESSION = "session";

  private final Ledger ledger;
  private final Reads reads;
  private final Supplier<Config> config;

  SignIn(Ledger ledger, Reads reads, Supplier<Config> config) {
    this.ledger = ledger;
    this.reads = reads;
    this.config = config;
    adminKey(); // An operator must be able to read the file before the first request.
  }

  /**
   * A new one-time link. Its token is in the fragment, which reaches no proxy or log. It blocks.
   */
  public static String link(Ledger ledger, String consoleUrl) {
    return consoleUrl
        + "#sign-in="
        + ledger.store().transact(sql -> issue(sql, ledger, LINK, LINK_LIFETIME));
  }

  /**
   * Fails unless the token will do. A link is good for signing in only, and a session for the rest.
   */
  Future<Boolean> check(String token, boolean signingIn) {
    return reads.read(
        sql -> {
          if (!token.isEmpty()
              && (isLive(sql, token, signingIn ? LINK : SESSION) || isAdminKey(token))) {
            return true;
          }
          throw signingIn
              ? spent()
              : new ApiException(
                  401,
                  "Sign in with `thymus open`, or send the admin key as Authorization: Bearer KEY.");
        });
  }

  /** Trades a link, which is then spent, or the admin key for a session. */
  Future<Json> begin(Request request) {
    return reads
        .read(_ -> isAdminKey(request.token()))
        .compose(byKey -> ledger.store().submit(sql -> begin(sql, request.token(), byKey)));
  }

  Future<Json> end(Request request) {
    return ledger.store().change(sql -> spend(sql, request.token(), SESSION)).map(JsonObject.EMPTY);
  }

  private Json begin(Sql sql, String token, boolean byKey) {
    if (!byKey && !spend(sql, token, LINK)) {
      throw spent();
    }
    String reason = "A browser signed in with " + (byKey ? "the admin key." : "a one-time link.");
    ledger
        .audit()
        .append(
            sql,
            Entry.act(
                ledger.clock().instant(),
                Request.DOOR,
                "sign_in",
                "",
                "",
                reason,
                JsonObject.EMPTY));
    return Json.object("session", issue(sql, ledger, SESSION, SESSION_LIFETIME));
  }

  private static String issue(Sql sql, Ledger ledger, String kind, Duration lifetime) {
    String token = Tokens.random(24);
    long now = ledger.clock().millis();
    sql.update("DELETE FROM console_tokens WHERE expires <= ?", now);
    sql.update(
        "INSERT INTO console_tokens (hash, kind, expires) VALUES (?, ?, ?)",
        Tokens.sha256(token),
        kind,
        now + lifetime.toMillis());
    return token;
  }

  private boolean isLive(Sql sql, String token, String kind) {
    return sql.first(
            "SELECT 1 FROM console_tokens WHERE hash = ? AND kind = ? AND expires > ?",
            _ -> true,
            Tokens.sha256(token),
            kind,
            ledger.clock().millis())
        .isPresent();
  }

  private static boolean spend(Sql sql, String token, String kind) {
    return sql.update(
            "DELETE FROM console_tokens WHERE hash = ? AND kind = ?", Tokens.sha256(token), kind)
        == 1;
  }

  private boolean isAdminKey(String token) {
    return MessageDigest.isEqual(
        token.getBytes(StandardCharsets.UTF_8), adminKey().getBytes(StandardCharsets.UTF_8));
  }

  private String adminKey() {
    Config current = config.get();
    return current.access().adminKey().isEmpty()
        ? PrivateFiles.secret(
            current.storage().dataFolder().resolve(KEY_FILE),
            () -> "sk-thymus-" + Tokens.random(28))
        : current.access().adminKey();
  }

  private static ApiException spent() {
    return new ApiException(
        401,
        "That link has been used or has expired, or the key is wrong. `thymus open` prints a new link.");
  }
}
