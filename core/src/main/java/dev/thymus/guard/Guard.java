package dev.thymus.guard;

import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.flow.Fingerprints;
import dev.thymus.genome.Core;
import dev.thymus.genome.Prompt;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.OwnFiles;
import dev.thymus.policy.Policy;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.SystemPrompt;
import java.security.SecureRandom;

/** A policy and an agent's core. Make one and share it: it is thread-safe. */
public final class Guard {
  private final Checkpoint checkpoint;
  private final String systemPrompt;
  private final ReplyContext replies;

  /** The starter's policy, and the default core. */
  public Guard() {
    this(Policy.STARTER, Core.DEFAULT);
  }

  public Guard(Policy policy, Core core) {
    byte[] key = new byte[16];
    new SecureRandom().nextBytes(key);
    checkpoint = new Checkpoint(policy, OwnFiles.NONE, Credentials.NONE, new Fingerprints(key));
    systemPrompt = Prompt.of(core).text();
    replies =
        ReplyContext.NONE
            .withSystemPrompt(SystemPrompt.of(systemPrompt))
            .withForbiddenTopics(core.forbiddenTopics());
  }

  /** The core as a prompt for the model. A reply that repeats it is withheld. */
  public String systemPrompt() {
    return systemPrompt;
  }

  /** A conversation that has read nothing. Keep it for as long as the model keeps its context. */
  public Conversation conversation() {
    return new Conversation(checkpoint, replies);
  }
}
