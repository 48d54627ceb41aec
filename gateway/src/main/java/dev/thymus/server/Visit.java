package dev.thymus.server;

import dev.thymus.policy.Principal;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated request whose body has been read.
 *
 * @param conversation the name that the client's harness gave it, if any
 * @param lapsed whether its key or principal has been taken away since, for requests that last
 */
public record Visit(
    HttpServerRequest request,
    Principal principal,
    @Nullable String conversation,
    byte[] body,
    BooleanSupplier lapsed) {}
