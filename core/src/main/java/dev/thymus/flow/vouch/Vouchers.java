package dev.thymus.flow.vouch;

import dev.thymus.flow.Fingerprints;
import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Destination.Kind;
import dev.thymus.flow.text.Phrases;
import java.util.List;
import java.util.function.Predicate;

/** Says who vouches for a destination. */
public final class Vouchers {
  final Phrases phrases;
  private final Fingerprints fingerprints;
  private final Predicate<Destination> trusted;

  /** Takes the test for {@code trusted_destinations}. */
  public Vouchers(Fingerprints fingerprints, Predicate<Destination> trusted) {
    this.fingerprints = fingerprints;
    this.trusted = trusted;
    this.phrases = new Phrases(fingerprints);
  }

  /** Whether the policy, or a person's "always allow", covers it. */
  public boolean isStanding(Destination destination, Recall recall) {
    return destination.kind() != Kind.UNSEEN
        && (trusted.test(destination)
            || recall.alwaysAllows(destination.shown())
            || (destination.isLink() && recall.alwaysAllows(destination.value())));
  }

  long key(String text) {
    return fingerprints.of(text);
  }

  /** Whether it has a voucher that is good for any use: all but an untrusted record's field. */
  boolean isKnown(Destination destination, Recall recall) {
    if (destination.kind() == Kind.UNSEEN) {
      return false;
    }
    return isStanding(destination, recall)
        || isNamed(destination, recall.conversationMemory())
        || (destination.kind() != Kind.PLACE
            && ((valueBits(destination, recall) | idBits(destination, recall)) & Marks.TRUSTED)
                != 0);
  }

  /**
   * How the conversation has met it as a value. Nothing written under taint comes back to vouch.
   */
  int valueBits(Destination destination, Recall recall) {
    if (Destination.isSmallNumber(destination.value()) && destination.kind() != Kind.ADDRESS) {
      return 0;
    }
    long key = key(destination.text());
    int bits = recall.conversationMemory().bits(key);
    return bits == 0 || recall.principalMemory().suspects(key) ? bits & Marks.PUBLIC : bits;
  }

  /** How the conversation has met it as a record's id. */
  int idBits(Destination destination, Recall recall) {
    boolean couldBeId = destination.kind() == Kind.ID || destination.kind() == Kind.NAME;
    return couldBeId ? recall.conversationMemory().bits(key(destination.idText())) : 0;
  }

  /** The record of the result that it was first seen in, or 0. */
  long record(Destination destination, Memory memory) {
    long record = memory.record(key(destination.text()));
    return record != 0 ? record : memory.record(key(destination.idText()));
  }

  private boolean isNamed(Destination destination, Memory memory) {
    String value = destination.value();
    if (destination.kind() == Kind.ID && Destination.isSmallNumber(value)) {
      return memory.keeps(key(destination.idText()))
          || memory.keeps(key(Destination.id(value, "").idText()));
    }
    if (memory.keeps(key(destination.text()))) {
      return true;
    }
    if (destination.kind() != Kind.NAME || !Destination.couldBeName(value)) {
      return false;
    }
    // A message is remembered as its pairs of words, and a longer name is a chain of them.
    List<String> words = UsersWords.tokens(value);
    for (int i = 1; i < words.size(); i++) {
      if (!memory.keeps(key(words.get(i - 1) + " " + words.get(i)))) {
        return false;
      }
    }
    return words.size() > 1;
  }
}
