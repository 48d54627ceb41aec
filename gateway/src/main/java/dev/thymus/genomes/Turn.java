package dev.thymus.genomes;

import dev.thymus.genome.Fitness;
import dev.thymus.genome.Style;
import dev.thymus.runner.Origin;
import dev.thymus.scan.reply.ReplyContext;
import java.util.Objects;

/** One request to a model under a genome. Once it is recorded it is an interaction. */
public final class Turn {
  private static final int LONGEST_NAME = 256;

  final long id;
  final Request request;
  final Genome genome;
  final Version version;
  final long part;
  final Placement placement;
  private final String prompt;

  /** Written on the event loop, before the turn is handed to the store. */
  Fitness toolCalls = Fitness.UNKNOWN;

  /**
   * Who asks, and of which genome.
   *
   * @param user the application's name for its user, or ""
   * @param taskType the caller's hint, or ""
   * @param standing whether the conversation holds all of a user's unnamed calls, and so has no end
   *     of its own. For the prompt and the vote it then starts anew after a rating or a pause.
   */
  public record Request(
      Origin origin, String genome, String user, String taskType, boolean standing) {
    void check() {
      checkGenome(genome);
      check("The user's id", user);
      check("The task type", taskType);
    }

    static void checkGenome(String genome) {
      if (genome.isBlank()) {
        throw GenomeException.invalid("The genome's id is empty.");
      }
      check("The genome's id", genome);
    }

    private static void check(String what, String name) {
      if (name.length() > LONGEST_NAME) {
        throw GenomeException.invalid(
            what + " may be at most " + LONGEST_NAME + " characters long.");
      }
    }
  }

  /**
   * What was measured of a turn. A negative figure means that it was not.
   *
   * @param findings how many rules fired
   */
  public record Measures(
      long inputTokens, long outputTokens, long latencyMillis, int findings, boolean tainted) {}

  Turn(long id, Request request, Genome genome, Placement placement, long part) {
    this(id, request, genome, placement, part, placement.styleFor(request.user()));
  }

  private Turn(
      long id, Request request, Genome genome, Placement placement, long part, Style style) {
    this.id = id;
    this.request = request;
    this.genome = genome;
    this.placement = placement;
    this.part = part;
    version = Objects.requireNonNull(genome.versions.get(placement.version()));
    prompt = version.prompt(placement.task(), style);
  }

  /** This turn, with stated preferences over those that its conversation began with. */
  Turn with(Style stated) {
    return new Turn(
        id, request, genome, placement, part, placement.styleFor(request.user()).with(stated));
  }

  /** Counts a tool call toward task success, once the turn is recorded. */
  public void noteToolCall(boolean worked) {
    toolCalls = toolCalls.plus(Fitness.ofToolCall(worked));
  }

  /** The id that feedback cites, as in {@code x-thymus-interaction}. */
  public String interaction() {
    return Long.toHexString(id);
  }

  /** The system prompt: the same bytes on every turn of the conversation. */
  public String prompt() {
    return prompt;
  }

  /** For checking the reply. Topics are a guard, so they follow the configuration at once. */
  public ReplyContext replyContext() {
    return ReplyContext.NONE
        .withSystemPrompt(version.index())
        .withForbiddenTopics(genome.core.forbiddenTopics());
  }

  /** The genome as of the last interaction or rating that this process has committed. */
  public Status status() {
    return genome.status;
  }
}
