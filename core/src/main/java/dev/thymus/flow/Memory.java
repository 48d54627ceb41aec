package dev.thymus.flow;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The values that a conversation or a principal has met, as keyed hashes. It is the fold of a log
 * of {@link Marks}, so a store keeps only that log. It holds under 4 MB, and is not thread-safe.
 *
 * <p>It forgets what it met longest ago, and only toward asking: a forgotten voucher is gone, a
 * forgotten suspect value stays in a Bloom filter, and once a suspect phrase is forgotten any
 * phrase may be one.
 */
public final class Memory {
  private static final int FILTER_MASK = (1 << 21) - 1;

  private int overflowed;
  private final BitSet forgottenSuspects = new BitSet(0);
  private final Shelf values = new Shelf(1 << 15, this::keepSuspicion);
  private final Shelf phrases = new Shelf(1 << 16, _ -> overflowed |= Marks.PHRASE);
  private final Shelf kept = new Shelf(1 << 14, _ -> {});

  /** The bits under a value's key, or 0. */
  public int bits(long key) {
    return values.bits(key);
  }

  /** Whether the value was ever marked suspect. It errs toward yes. */
  public boolean suspects(long key) {
    return (values.bits(key) & Marks.SUSPECT) != 0
        || (overflowed & Marks.SUSPECT) != 0
        || (forgottenSuspects.get(firstBit(key)) && forgottenSuspects.get(secondBit(key)));
  }

  /** The record that a value was first met in, or 0. */
  public long record(long key) {
    return values.record(key);
  }

  public int phraseBits(long key) {
    return phrases.bits(key);
  }

  public long phraseRecord(long key) {
    return phrases.record(key);
  }

  /** Whether there has been more untrusted text than its phrases could be kept for. */
  public boolean lostPhrases() {
    return (overflowed & Marks.PHRASE) != 0;
  }

  /** Whether the key was marked {@link Marks#KEPT}. */
  public boolean keeps(long key) {
    return kept.bits(key) != 0;
  }

  /** Takes in the marks of one audit record. */
  public void add(Marks marks, long record) {
    for (int i = 0; i < marks.size(); i++) {
      if (marks.key(i) == Marks.OVERFLOW) {
        overflowed |= marks.bits(i);
      } else {
        shelfFor(marks.bits(i)).add(marks.key(i), marks.bits(i), record);
      }
    }
  }

  /**
   * All that it holds, so that a store can drop the log behind it. Later versions must go on
   * reading this form.
   */
  public byte[] toBytes() {
    byte[] filter = forgottenSuspects.toByteArray();
    ByteBuffer out =
        ByteBuffer.allocate(weight() + filter.length)
            .putInt(overflowed)
            .putInt(filter.length)
            .put(filter);
    List.of(values, phrases, kept).forEach(shelf -> shelf.write(out));
    return Arrays.copyOf(out.array(), out.position());
  }

  public static Memory fromBytes(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    Memory memory = new Memory();
    memory.overflowed = in.getInt();
    byte[] filter = new byte[in.getInt()];
    in.get(filter);
    memory.forgottenSuspects.or(BitSet.valueOf(filter));
    List.of(memory.values, memory.phrases, memory.kept).forEach(shelf -> shelf.read(in));
    return memory;
  }

  /** About how much heap it holds, for caches. */
  public int weight() {
    return 300 + values.bytes() + phrases.bytes() + kept.bytes() + forgottenSuspects.size() / 8;
  }

  /** Whether adding this mark would change nothing, not even when it is forgotten. */
  boolean holds(long key, int bits) {
    return ((key == Marks.OVERFLOW ? overflowed : shelfFor(bits).youngBits(key)) & bits) == bits;
  }

  private Shelf shelfFor(int bits) {
    return (bits & Marks.PHRASE) != 0 ? phrases : (bits & Marks.KEPT) != 0 ? kept : values;
  }

  private void keepSuspicion(long key) {
    forgottenSuspects.set(firstBit(key));
    forgottenSuspects.set(secondBit(key));
  }

  private static int firstBit(long key) {
    return (int) (key >>> 8) & FILTER_MASK;
  }

  private static int secondBit(long key) {
    return (int) (key >>> 32) & FILTER_MASK;
  }
}
