package dev.thymus.llm;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.genomes.Genomes;
import dev.thymus.log.Log;
import dev.thymus.provider.Providers;
import dev.thymus.runner.Runner;
import dev.thymus.runner.Turns;
import dev.thymus.scan.reply.SystemPrompt;
import dev.thymus.server.Endpoint;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** The door's paths, and what its requests share. Use it on the event loop. */
public final class LlmDoor {
  static final String COUNT_TOKENS = "/messages/count_tokens";

  private static final int MOST_INDEXED_CHARACTERS = 2 << 20;
  private static final int SMALLEST_ENTRY = 1024;

  final Vertx vertx;
  final Runner runner;
  final Turns turns;
  final Providers providers;
  final Genomes genomes;
  final Log log;
  private final Map<String, SystemPrompt> indexed = new HashMap<>();
  private long indexedCharacters;

  public LlmDoor(Vertx vertx, Runner runner, Providers providers, Genomes genomes, Log log) {
    this.vertx = vertx;
    this.runner = runner;
    this.providers = providers;
    this.genomes = genomes;
    this.log = log;
    turns = new Turns(runner);
  }

  /** By their paths. */
  public Map<String, Endpoint> endpoints() {
    Map<String, Endpoint> endpoints = new HashMap<>();

    for (Protocol protocol : Protocol.values()) {
      endpoints.put("/v1" + protocol.path(), new LlmEndpoint(this, protocol, false));
    }
    endpoints.put("/v1" + COUNT_TOKENS, new LlmEndpoint(this, Protocol.MESSAGES, true));
    endpoints.put("/v1/models", new ModelList(this));
    return endpoints;
  }

  /** Applications send the same system prompt again and again, so each is indexed once. */
  SystemPrompt index(String prompt) {
    SystemPrompt index = indexed.get(prompt);
    if (index == null) {
      indexedCharacters += prompt.length() + SMALLEST_ENTRY;
      if (indexedCharacters > MOST_INDEXED_CHARACTERS) {
        indexed.clear();
        indexedCharacters = prompt.length();
      }
      index = SystemPrompt.of(prompt);
      indexed.put(prompt, index);
    }
    return index;
  }

  /** Does long work on a worker, so that it holds no stream up. */
  <T> Future<T> work(boolean isLong, Callable<T> work) {
    try {
      return isLong
          ? vertx.executeBlocking(work, false).map(Objects::requireNonNull)
          : Future.succeededFuture(work.call());
    } catch (Exception e) {
      return Future.failedFuture(e);
    }
  }
}
