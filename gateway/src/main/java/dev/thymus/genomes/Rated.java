package dev.thymus.genomes;

import dev.thymus.genome.Fitness;
import dev.thymus.genome.Genes;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import java.util.HexFormat;
import java.util.Optional;

/**
 * An interaction that a rating cites, with its conversation's course.
 *
 * @param user the interaction's, who need not be the one that began the course
 * @param tainted whether any interaction of the course was
 */
record Rated(
    long interaction,
    String principal,
    String genome,
    String conversation,
    long part,
    String user,
    boolean tainted,
    Placement placement,
    Genes genes,
    Fitness measured) {
  private static final String SELECT =
      """
      SELECT i.id, i.user_id AS speaker, i.input_tokens, i.output_tokens, i.latency_ms, i.findings,
      g.principal, g.name, c.*, v.genes FROM interactions i JOIN genomes g ON g.id = i.genome
      JOIN courses c ON c.genome = i.genome AND c.conversation = i.conversation AND c.part = i.part
      LEFT JOIN genome_versions v ON v.genome = c.genome AND v.number = c.version WHERE\s""";

  /** By the id that replies carry. */
  static Optional<Rated> cited(Sql sql, String id) {
    return sql.first(
        SELECT + "i.id = ?",
        Rated::read,
        id.matches("\\p{XDigit}{1,16}") ? HexFormat.fromHexDigitsToLong(id) : 0);
  }

  /** The latest of the request's conversation, or of its user if that is a standing one. */
  static Optional<Rated> latest(Sql sql, Turn.Request request) {
    return sql.first(
        SELECT
            + "i.id = (SELECT max(interaction) FROM courses WHERE genome = (SELECT id FROM genomes WHERE principal = ? AND name = ?) AND "
            + (request.standing() ? "user_id = ?)" : "conversation = ?)"),
        Rated::read,
        request.origin().principal().name(),
        request.genome(),
        request.standing() ? request.user() : request.origin().conversation());
  }

  private static Rated read(Row row) {
    return new Rated(
        row.number("id"),
        row.text("principal"),
        row.text("name"),
        row.text("conversation"),
        row.number("part"),
        row.text("speaker"),
        row.number("tainted") != 0,
        Courses.placement(row),
        Archive.genes(row.text("genes")),
        Tallies.measured(row));
  }
}
