package dev.thymus.genomes;

import dev.thymus.genome.Style;
import dev.thymus.genome.Task;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import java.time.Duration;
import java.util.Optional;

/**
 * Each conversation's course under a genome: how it was placed when it began, and whether it has
 * been rated. A standing conversation runs in parts, each a course of its own.
 */
final class Courses {
  private static final Duration PAUSE = Duration.ofMinutes(30);

  private record Course(long part, Placement placement, boolean rated, long used) {}

  private Courses() {}

  /** The turn in the course that its conversation is on, which starts here if there is none. */
  static Turn join(Sql sql, long id, Turn.Request request, Genome genome, long now) {
    Optional<Course> current =
        sql.first(
                "SELECT * FROM courses WHERE genome = ? AND conversation = ? AND CASE WHEN ? THEN user_id = ? ELSE part = 0 END ORDER BY part DESC LIMIT 1",
                row ->
                    new Course(
                        row.number("part"),
                        placement(row),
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
    Placement placement =
        current
            .map(Course::placement)
            .filter(kept -> genome.versions.containsKey(kept.version()))
            .orElseGet(
                () ->
                    genome.place(
                        request,
                        genome.personal
                            ? Profiles.read(sql, genome.id, request.user(), now).style()
                            : Style.NONE));
    Turn turn =
        new Turn(
            id,
            request,
            genome,
            placement,
            current.map(Course::part).orElse(request.standing() ? id : 0));
    save(sql, turn, 0, false, now);
    return turn;
  }

  /**
   * Notes that the course goes on. The interaction is 0 while the turn has no reply. A course whose
   * version had to change is in no trial.
   */
  static void save(Sql sql, Turn turn, long interaction, boolean tainted, long now) {
    Placement placement = turn.placement;
    sql.updateWithoutSync(
        """
        INSERT INTO courses (genome, conversation, part, user_id, version, interaction, used, rated, task, style, trial, challenger, tainted)
        VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?) ON CONFLICT (genome, conversation, part) DO UPDATE SET
        trial = CASE WHEN version = excluded.version THEN trial ELSE 0 END, tainted = max(tainted, excluded.tainted),
        version = excluded.version, interaction = max(interaction, excluded.interaction), used = excluded.used""",
        turn.genome.id,
        turn.request.origin().conversation(),
        turn.part,
        placement.user(),
        placement.version(),
        interaction,
        now,
        placement.task().name(),
        placement.style().words(),
        placement.trial(),
        placement.challenger(),
        tainted);
  }

  static Placement placement(Row course) {
    return new Placement(
        course.number("version"),
        Task.valueOf(course.text("task")),
        course.text("user_id"),
        Style.of(course.text("style")),
        course.number("trial"),
        course.number("challenger") != 0);
  }
}
