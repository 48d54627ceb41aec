package dev.thymus.genomes;

import dev.thymus.store.Sql;
import java.time.Duration;
import java.util.Optional;

/**
 * Each conversation's course under a genome: the version that it began with, and whether it has
 * been rated. A standing conversation runs in parts, each a course of its own.
 */
final class Courses {
  private static final Duration PAUSE = Duration.ofMinutes(30);

  private record Course(long part, long version, boolean rated, long used) {}

  private Courses() {}

  /** The turn in the course that its conversation is on, which starts here if there is none. */
  static Turn join(Sql sql, long id, Turn.Request request, Genome genome, long now) {
    Optional<Course> current =
        sql.first(
                "SELECT * FROM courses WHERE genome = ? AND conversation = ? AND CASE WHEN ? THEN user_id = ? ELSE part = 0 END ORDER BY part DESC LIMIT 1",
                row ->
                    new Course(
                        row.number("part"),
                        row.number("version"),
                        row.number("rated") != 0,
                        row.number("used")),
                genome.id,
                request.origin().conversation(),
                request.standing(),
                request.user())
            .filter(
                course ->
                    !request.standing()
                        || (!course.rated() && now - course.used() < PAUSE.toMillis()));
    Turn turn =
        new Turn(
            id,
            request,
            genome,
            current.map(course -> genome.versions.get(course.version())).orElse(genome.live()),
            current.map(Course::part).orElse(request.standing() ? id : 0));
    save(sql, turn, 0, now);
    return turn;
  }

  /** Notes that the course goes on. The interaction is 0 while the turn has no reply. */
  static void save(Sql sql, Turn turn, long interaction, long now) {
    sql.updateWithoutSync(
        """
        INSERT INTO courses (genome, conversation, part, user_id, version, interaction, used, rated)
        VALUES (?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT (genome, conversation, part) DO UPDATE SET
        version = excluded.version, interaction = max(interaction, excluded.interaction), used = excluded.used""",
        turn.genome.id,
        turn.request.origin().conversation(),
        turn.part,
        turn.request.user(),
        turn.version.number(),
        interaction,
        now);
  }
}
