package dev.thymus.runner;

import dev.thymus.flow.Exposure;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.MasterKey;
import dev.thymus.store.Sql;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is kept between the turns of a conversation with a model. Used inside transactions. */
record TurnLog(MasterKey key) {
  private static final String SEALING = "turn";
  private static final int TAINTED = 1;
  private static final int PRIVATE = 2;

  /** So many messages may follow a request that got no reply, and still continue it. */
  private static final int MOST_UNANSWERED = 8;

  /**
   * An earlier turn that a history goes on from.
   *
   * @param root the conversation that it first branched from, or itself
   * @param exposed what the conversation had read by then
   * @param taken whether another request has gone on from it
   * @param judged how many of the history's passages it had been through
   */
  record Earlier(
      byte[] key, String conversation, String root, long exposed, boolean taken, int judged) {
    /** As much of the conversation's exposure as it had at this turn. */
    Exposure of(Exposure now) {
      return new Exposure(
          (exposed & TAINTED) == 0 ? null : now.taint(),
          (exposed & PRIVATE) == 0 ? null : now.privateRead());
    }
  }

  /** The latest turn that the history holds, or null. */
  static @Nullable Earlier find(Sql sql, History history) {
    int lowest = Math.max(history.replyEnd + 1, history.size() - MOST_UNANSWERED);
    Optional<Earlier> found = Optional.empty();
    for (int length = history.size(); length >= lowest && found.isEmpty(); length--) {
      found = at(sql, history.key(length, ""), length);
    }
    if (found.isPresent() || history.replyEnd == 0) {
      return found.orElse(null);
    }
    int start = history.replyStart;
    String cue = history.lastCue();
    return at(sql, history.key(start, cue), history.replyEnd)
        .or(() -> at(sql, history.key(start, ""), start))
        .or(() -> at(sql, history.looseKey(start, cue), 0))
        .orElse(null);
  }

  static void take(Sql sql, Earlier earlier) {
    sql.updateWithoutSync("UPDATE turns SET taken = 1 WHERE key = ?", (Object) earlier.key());
  }

  static void add(Sql sql, Turns.Begun begun, String cue, Exposure exposure, long now) {
    int exposed =
        (exposure.tainted() ? TAINTED : 0) | (exposure.privateRead() == null ? 0 : PRIVATE);
    History history = begun.request().history();
    put(sql, history.key(history.size(), cue), begun, exposed, false, now);
    if (exposed != 0) {
      // Taken from the start: such a match is good enough to hand taint down, and for no more.
      put(sql, history.looseKey(history.size(), cue), begun, exposed, true, now);
    }
  }

  /** By the digests of passages and of tools' definitions. */
  Map<String, Edit> edits(Sql sql, String principal, String root) {
    Map<String, Edit> edits = new HashMap<>();
    sql.query(
        "SELECT digest, edit FROM edits WHERE principal = ? AND conversation = ?",
        row -> edits.put(row.text("digest"), Edit.read(unseal(row.bytes("edit")))),
        principal,
        root);
    return edits;
  }

  void setEdit(Sql sql, String principal, String root, String digest, @Nullable Edit edit) {
    sql.update(
        "DELETE FROM edits WHERE principal = ? AND conversation = ? AND digest = ?",
        principal,
        root,
        digest);
    if (edit != null) {
      sql.update(
          "INSERT INTO edits (principal, conversation, digest, edit) VALUES (?, ?, ?, ?)",
          principal,
          root,
          digest,
          key.seal(SEALING, edit.toJson().toBytes()));
    }
  }

  Optional<Turns.Stored> response(Sql sql, String principal, String id) {
    return sql.first(
        "SELECT * FROM responses WHERE principal = ? AND id = ?",
        row ->
            new Turns.Stored(
                row.text("conversation"), row.text("root"), unseal(row.bytes("notes"))),
        principal,
        id);
  }

  void addResponse(Sql sql, Turns.Begun begun, String id, JsonObject notes, long now) {
    sql.update(
        """
        INSERT INTO responses (principal, id, conversation, root, time, notes) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (principal, id) DO UPDATE SET conversation = excluded.conversation,
        root = excluded.root, time = excluded.time, notes = excluded.notes""",
        begun.origin().principal().name(),
        id,
        begun.origin().conversation(),
        begun.root(),
        now,
        notes.isEmpty() ? new byte[0] : key.seal(SEALING, notes.toBytes()));
  }

  private Json unseal(byte[] sealed) {
    return sealed.length == 0 ? JsonObject.EMPTY : Json.parse(key.unseal(SEALING, sealed));
  }

  private static Optional<Earlier> at(Sql sql, byte[] key, int judged) {
    return sql.first(
        "SELECT conversation, root, exposed, taken FROM turns WHERE key = ?",
        row ->
            new Earlier(
                key,
                row.text("conversation"),
                row.text("root"),
                row.number("exposed"),
                row.number("taken") != 0,
                judged),
        (Object) key);
  }

  private static void put(
      Sql sql, byte[] key, Turns.Begun begun, int exposed, boolean taken, long now) {
    sql.update(
        """
        INSERT INTO turns (key, conversation, root, exposed, taken, time) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (key) DO UPDATE SET conversation = excluded.conversation, root = excluded.root,
        exposed = excluded.exposed, taken = excluded.taken, time = excluded.time""",
        key,
        begun.origin().conversation(),
        begun.root(),
        exposed,
        taken ? 1 : 0,
        now);
  }
}
