package dev.thymus.console;

import dev.thymus.audit.AuditQuery;
import dev.thymus.config.Config;
import dev.thymus.config.Version;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rules;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A summary that is cheap enough to poll, and changes when there is something new to show. */
record StatusApi(Ledger ledger, Reads reads, Supplier<Rules> rules, Supplier<List<Json>> health) {
  Future<Json> status() {
    Config config = rules.get().config();
    List<Json> upstreams = upstreams(config);
    return reads.read(
        sql ->
            Json.object(
                "version", Version.NUMBER,
                "observing", config.policy().observe(),
                "last_record", AuditQuery.lastSeq(sql),
                "pending", pending(sql),
                "withheld", withheld(sql),
                "upstreams", upstreams));
  }

  /** One that this process has not started is listed by its name alone. */
  private List<Json> upstreams(Config config) {
    List<Json> started = health.get();
    return config.upstreams().stream()
        .flatMap(
            upstream -> {
              List<Json> links =
                  started.stream()
                      .filter(link -> upstream.name().equals(link.text("name")))
                      .toList();
              return links.isEmpty()
                  ? Stream.<Json>of(Json.object("name", upstream.name()))
                  : links.stream();
            })
        .toList();
  }

  private List<String> pending(Sql sql) {
    return sql.query(
        "SELECT id FROM approvals WHERE open = 1 AND expires > ? AND state = 'pending'",
        row -> row.text("id"),
        ledger.clock().millis());
  }

  private static List<String> withheld(Sql sql) {
    return sql.query(
        """
        SELECT hash FROM pins AS pin WHERE accepted = 0 AND NOT EXISTS (SELECT 1 FROM pins
        WHERE upstream = pin.upstream AND local_name = pin.local_name AND seen > pin.seen)""",
        row -> row.text("hash"));
  }
}
