package dev.thymus.console;

import dev.thymus.audit.AuditQuery;
import dev.thymus.audit.AuditRecord;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Conversation;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rules;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The audit trail, and the conversations in it. */
record TraceApi(Ledger ledger, Reads reads, Supplier<Rules> rules) {
  private static final int PAGE = 50;
  private static final int LARGEST_PAGE = 500;
  private static final int MOST_CONVERSATIONS = 10_000;

  /** Most filters have no index, so a search goes a stretch at a time and stops when time is up. */
  private static final int STRETCH = 10_000;

  private static final long SEARCH_NANOS = 100_000_000;

  /**
   * Matching records between {@code after} and {@code before}, newest first. If more may match,
   * {@code next} is the {@code before} to go on with.
   */
  Future<Json> records(Request request) {
    AuditQuery query = filter(request);
    String conversation = request.fields().text("conversation", "");
    int limit = (int) request.count("limit", PAGE, LARGEST_PAGE);
    long after = request.count("after", 0, Long.MAX_VALUE);
    long before = request.count("before", Long.MAX_VALUE, Long.MAX_VALUE);
    return reads.read(
        sql -> {
          long started = System.nanoTime();
          long last = AuditQuery.lastSeq(sql);
          long next = Math.min(before, last + 1);
          List<Json> found = new ArrayList<>();
          do {
            int wanted = limit - found.size();
            long floor = Math.max(after, next - 1 - STRETCH);
            List<AuditRecord> stretch = query.after(floor).before(next).latest(sql, wanted);
            stretch.reversed().stream()
                // Clients name conversations, so a star in a name is no wildcard.
                .filter(
                    record ->
                        conversation.isEmpty()
                            || conversation.equals(record.entry().conversation()))
                .forEach(record -> found.add(record.toJson()));
            next = stretch.size() == wanted ? stretch.getFirst().seq() : floor + 1;
          } while (found.size() < limit
              && next > after + 1
              && System.nanoTime() - started < SEARCH_NANOS);
          return Json.object(
              "records", found, "next", next > after + 1 ? next : null, "last_record", last);
        });
  }

  Future<Json> record(Request request) {
    long seq = Request.count("seq", request.id(), Long.MAX_VALUE);
    return reads.read(
        sql ->
            AuditQuery.at(sql, seq)
                .orElseThrow(() -> new ApiException(404, "There is no record " + seq + "."))
                .toJson());
  }

  Future<Json> conversations(Request request) {
    long limit = request.count("limit", PAGE, MOST_CONVERSATIONS);
    return reads.read(
        sql -> Json.of(Conversation.list(sql, limit).stream().map(Conversation::toJson).toList()));
  }

  Future<Json> conversation(Request request) {
    return find(request)
        .compose(found -> ledger.store().submit(sql -> withTaintSource(sql, found)));
  }

  Future<Json> reset(Request request) {
    return find(request)
        .compose(
            found ->
                ledger
                    .store()
                    .change(
                        sql -> ledger.reset(sql, found.principal(), found.name(), Request.DOOR)))
        .compose(_ -> conversation(request));
  }

  private static AuditQuery filter(Request request) {
    AuditQuery query = AuditQuery.ALL;
    for (AuditQuery.Field field : AuditQuery.Field.values()) {
      query = query.where(field, request.fields().text(field.name().toLowerCase(Locale.ROOT), ""));
    }
    return query;
  }

  private Future<Conversation> find(Request request) {
    String principal = request.required("principal");
    String name = request.required("conversation");
    return reads.read(
        sql ->
            Conversation.withId(sql, name).stream()
                .filter(found -> found.principal().equals(principal) && found.name().equals(name))
                .findFirst()
                .orElseThrow(
                    () -> new ApiException(404, "That principal has no such conversation.")));
  }

  /** A conversation may be held back by another's taint, which its own row does not show. */
  private JsonObject withTaintSource(Sql sql, Conversation own) {
    Conversation source =
        ledger
            .conversations()
            .taintSource(
                sql,
                own.principal(),
                own.name(),
                ledger.clock().instant(),
                rules.get().config().sharedTaintIdle());
    return own.toJson().with("taint_source", source == null ? null : source.toJson());
  }
}
