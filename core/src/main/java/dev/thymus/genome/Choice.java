package dev.thymus.genome;

import java.util.Locale;

/** All that C2 can say of a user. No word of the user's own reaches a prompt. */
public enum Choice {
  ENGLISH,
  CHINESE,
  SPANISH,
  FRENCH,
  GERMAN,
  PORTUGUESE,
  ITALIAN,
  RUSSIAN,
  JAPANESE,
  KOREAN,
  ARABIC,
  HINDI,
  BRIEF(Aspect.LENGTH, "Be brief."),
  DETAILED(Aspect.LENGTH, "Give detailed answers."),
  BULLETS(Aspect.FORMAT, "Use bullet points."),
  PROSE(Aspect.FORMAT, "Write plain prose, without lists."),
  FORMAL(Aspect.TONE, "Keep a formal tone."),
  CASUAL(Aspect.TONE, "Keep a casual tone."),
  BEGINNER(Aspect.EXPERTISE, "Explain for a beginner, without jargon."),
  EXPERT(Aspect.EXPERTISE, "Write for an expert, and skip the basics.");

  /** A user has at most one choice in each. */
  public enum Aspect {
    LANGUAGE,
    LENGTH,
    FORMAT,
    TONE,
    EXPERTISE;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public final Aspect aspect;
  final String line;

  Choice() {
    aspect = Aspect.LANGUAGE;
    line =
        "Reply in "
            + name().charAt(0)
            + word().substring(1)
            + ", unless asked for another language.";
  }

  Choice(Aspect aspect, String line) {
    this.aspect = aspect;
    this.line = line;
  }

  public static Choice named(String word) {
    return valueOf(word.toUpperCase(Locale.ROOT));
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
