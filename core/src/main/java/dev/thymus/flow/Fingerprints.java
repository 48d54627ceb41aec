package dev.thymus.flow;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;

/** Keyed hashes of values, so that stored marks reveal nothing and no collision can be planned. */
public final class Fingerprints {
  private final HashFunction function;

  /** Takes 16 secret bytes or more. */
  public Fingerprints(byte[] key) {
    ByteBuffer halves = ByteBuffer.wrap(key);
    function = Hashing.sipHash24(halves.getLong(), halves.getLong());
  }

  public long of(String value) {
    return function.hashUnencodedChars(value).asLong();
  }
}
