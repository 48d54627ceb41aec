package dev.thymus.evolution;

import dev.thymus.genome.Gene;
import dev.thymus.genome.Genes;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.List;
import java.util.Locale;

/** An edit that may be tried. It applies to whichever genes are live when its turn comes. */
public record Candidate(Source source, Genes added, Genes removed) {
  /** Who thought of it. */
  public enum Source {
    LIBRARY,
    DELETION,
    REFLECTION,
    OPERATOR,
    /** The last good genes, after a drift alarm. */
    REPAIR,
    /** The parent of genes that have just gone live. */
    PROBATION;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Candidate adding(Source source, Gene gene) {
    return new Candidate(source, new Genes(List.of(gene)), Genes.NONE);
  }

  static Candidate between(Source source, Genes from, Genes to) {
    return new Candidate(source, to.minus(from), from.minus(to));
  }

  static Candidate of(Json json) {
    return new Candidate(
        Source.valueOf(json.text("source", "").toUpperCase(Locale.ROOT)),
        Genes.of(json.list("added")),
        Genes.of(json.list("removed")));
  }

  Genes applyTo(Genes live) {
    return live.minus(removed).plus(added);
  }

  /** Whether it changes the genes, and leaves them within their tokens. */
  boolean suits(Genes live) {
    Genes edited = applyTo(live);
    return !edited.equals(live) && edited.fit();
  }

  /** Names the edit, whoever made it. */
  String key() {
    return Integer.toHexString(Json.array(added.toJson(), removed.toJson()).toString().hashCode());
  }

  public JsonObject toJson() {
    return Json.object(
        "source", source.word(), "added", added.toJson(), "removed", removed.toJson());
  }
}
