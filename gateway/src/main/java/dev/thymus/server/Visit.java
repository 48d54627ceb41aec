package dev.thymus.server;

import dev.thymus.policy.Principal;
import io.vertx.core.http.HttpServerRequest;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated request whose body has been read.
 *
 * @param conversation the name that the client's harness gave it, if any
 */
public record Visit(
    HttpServerRequest request, Principal principal, @Nullable String conversation, byte[] body) {}
