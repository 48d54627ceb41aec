package dev.thymus.evolution;

import dev.thymus.genome.Choice;
import dev.thymus.genome.Choice.Aspect;
import dev.thymus.genome.Style;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What is known of one user. What they state holds until they state otherwise. In the other aspects
 * but language, each rating credits the choice that was in use, or the lack of one, and the best
 * score is used. Having no choice has a head start, which differs so that aspects move one at a
 * time.
 */
public final class Profile {
  private static final double HALF_LIFE_DAYS = 30;
  private static final double LARGEST_SCORE = 4;
  private static final Map<Aspect, Double> HEAD_STARTS =
      Map.of(Aspect.LENGTH, 1.25, Aspect.FORMAT, 2.25, Aspect.TONE, 2.75, Aspect.EXPERTISE, 3.25);

  private final Map<String, Double> scores = new LinkedHashMap<>();
  private final long day;
  private Style stated;

  /** The saved profile, or an empty one, as it has faded by the given day of the epoch. */
  public Profile(Json saved, long day) {
    this.day = day;
    stated = Style.of(saved.text("stated", ""));
    double kept =
        Math.pow(0.5, (double) Math.max(0, day - saved.whole("day", day)) / HALF_LIFE_DAYS);
    JsonObject old = saved.child("scores");
    old.forEach((key, _) -> scores.put(key, Reals.read(old, key) * kept));
  }

  public Style stated() {
    return stated;
  }

  public void state(Style style) {
    stated = stated.with(style);
  }

  public void rate(Style used, double rating) {
    for (Aspect aspect : HEAD_STARTS.keySet()) {
      if (stated.in(aspect).isEmpty()) {
        String key = used.in(aspect).map(Choice::word).orElse(aspect.word());
        scores.put(key, Math.clamp(score(key) + rating - 0.5, -LARGEST_SCORE, LARGEST_SCORE));
      }
    }
  }

  public Style style() {
    Style learned = Style.NONE;
    for (Choice choice : Choice.values()) {
      Double headStart = HEAD_STARTS.get(choice.aspect);
      if (headStart != null
          && score(choice.word())
              > learned
                  .in(choice.aspect)
                  .map(best -> score(best.word()))
                  .orElse(headStart + score(choice.aspect.word()))) {
        learned = learned.with(choice);
      }
    }
    return learned.with(stated);
  }

  public JsonObject save() {
    JsonObject saved = JsonObject.EMPTY;
    for (Map.Entry<String, Double> score : scores.entrySet()) {
      saved = saved.with(score.getKey(), Reals.shown(score.getValue()));
    }
    return Json.object("stated", stated.words(), "scores", saved, "day", day);
  }

  private double score(String key) {
    return scores.getOrDefault(key, 0.0);
  }
}
