package dev.thymus.genomes;

import dev.thymus.evolution.Evolution;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Prompt;
import dev.thymus.genome.Task;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What commands and the console show of a genome. It only reads. */
public record Dossier(Ledger ledger) {
  private static final int POINTS = 40;
  private static final int FEWEST_IN_A_POINT = 20;
  private static final int MOST_UNRATED = 10;
  private static final int INTERACTIONS_SEARCHED = 5000;

  public static Optional<Status> find(Sql sql, String principal, String name) {
    return Archive.find(sql, principal, name).map(Archive.Head::status);
  }

  /** The status, with the live genes, the trial and the candidates. */
  public JsonObject overview(Sql sql, Status genome) {
    JsonObject status = genome.toJson();
    Evolution cycle =
        Archive.find(sql, genome.principal(), genome.name())
            .flatMap(head -> new Cycles(ledger).read(sql, head))
            .orElseGet(() -> new Evolution(JsonObject.EMPTY));
    return status.with("evolution", status.child("evolution").withAll(cycle.details()));
  }

  /** The live version's prompt, for a task of no known type and a user with no preferences. */
  public static String prompt(Sql sql, Status genome) {
    return Archive.versions(sql, genome).stream()
        .filter(version -> version.number() == genome.version())
        .map(
            version ->
                new Prompt(version.prompt())
                    .with(Archive.genes(version.genes()), Task.GENERAL)
                    .text())
        .findAny()
        .orElse("");
  }

  /** The latest moves, oldest first. */
  public static List<JsonObject> history(Sql sql, Status genome, int most) {
    return sql.query(
            "SELECT * FROM genome_moves WHERE genome = ? ORDER BY record DESC LIMIT ?",
            row ->
                Json.object(
                        "time",
                        Instant.ofEpochMilli(row.number("time")).toString(),
                        "record",
                        row.number("record"),
                        "version",
                        row.number("version"))
                    .withAll((JsonObject) Json.parse(row.text("move"))),
            id(sql, genome),
            most)
        .reversed();
  }

  /** All that the console's page shows. */
  public JsonObject page(Sql sql, Status genome, int mostMoves) {
    long id = id(sql, genome);
    JsonObject overview = overview(sql, genome);
    long trial = overview.child("evolution").child("trial").whole("number", -1);
    long ratings = genome.fitness().ratings().count();
    long width = Math.clamp(ratings / POINTS, FEWEST_IN_A_POINT, 500);
    return overview.withAll(
        Json.object(
            "lineage",
            lineage(sql, genome, id),
            "history",
            history(sql, genome, mostMoves),
            "satisfaction",
            sql.query(
                "SELECT max(number) AS x, round(avg(rating)) AS y FROM votes WHERE genome = ? AND number > ? GROUP BY (number - 1) / ? HAVING count(*) >= ? ORDER BY x",
                row -> Json.array(row.number("x"), (double) row.number("y") / 1000),
                id,
                ratings - POINTS * width,
                width,
                width / 2),
            "evidence",
            sql.query(
                "SELECT evidence FROM votes WHERE genome = ? AND trial = ? ORDER BY number",
                row -> (double) row.number("evidence") / 1000,
                id,
                trial),
            "unrated",
            unrated(sql, id)));
  }

  private static List<JsonObject> lineage(Sql sql, Status genome, long id) {
    Set<Long> served =
        Set.copyOf(
            sql.query(
                "SELECT DISTINCT version FROM genome_moves WHERE genome = ?",
                row -> row.number("version"),
                id));
    Map<Long, Genes> genes = new HashMap<>();
    List<JsonObject> lineage = new ArrayList<>();
    for (Archive.Stored version : Archive.versions(sql, genome)) {
      Genes own = Archive.genes(version.genes());
      Genes parents = genes.getOrDefault(version.parent(), Genes.NONE);
      genes.put(version.number(), own);
      lineage.add(
          Json.object(
              "version", version.number(),
              "parent", version.parent(),
              "was_live", served.contains(version.number()) || own.equals(parents),
              "added", own.minus(parents).toJson(),
              "removed", parents.minus(own).toJson()));
    }
    return lineage;
  }

  /** It leaves out which side of the trial each was on, so that the operator rates blind. */
  private static List<JsonObject> unrated(Sql sql, long id) {
    return sql.query(
        """
        SELECT i.id, i.time, i.conversation FROM (SELECT * FROM interactions ORDER BY id DESC LIMIT ?) i
        CROSS JOIN courses c ON c.genome = i.genome AND c.conversation = i.conversation AND c.part = i.part
        WHERE i.genome = ? AND c.interaction = i.id AND c.rated = 0 ORDER BY i.id DESC LIMIT ?""",
        row ->
            Json.object(
                "interaction",
                Long.toHexString(row.number("id")),
                "time",
                Instant.ofEpochMilli(row.number("time")).toString(),
                "conversation",
                row.text("conversation")),
        INTERACTIONS_SEARCHED,
        id,
        MOST_UNRATED);
  }

  private static long id(Sql sql, Status genome) {
    return Archive.find(sql, genome.principal(), genome.name()).orElseThrow().id();
  }
}
