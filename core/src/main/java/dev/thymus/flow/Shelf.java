package dev.thymus.flow;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * A bounded map from keyed hashes to bits and a record number. It keeps two generations, and drops
 * the older one when the younger is full. Each is an open-addressed table of pairs: a key with the
 * bits in its low byte, then the record.
 */
final class Shelf {
  private static final long[] EMPTY = new long[2];
  private static final int BITS = 0xff;

  private final int mostSlots;
  private final LongConsumer onSuspectDropped;
  private long[] young = EMPTY;
  private long[] old = EMPTY;
  private int size;

  /** Takes a power of two. A generation fills three quarters of that many slots. */
  Shelf(int mostSlots, LongConsumer onSuspectDropped) {
    this.mostSlots = mostSlots;
    this.onSuspectDropped = onSuspectDropped;
  }

  int bits(long key) {
    return youngBits(key) | (int) (old[find(old, key)] & BITS);
  }

  /** The bits that will outlive the next drop. */
  int youngBits(long key) {
    return (int) (young[find(young, key)] & BITS);
  }

  /** The first record that still stands under the key, or 0. */
  long record(long key) {
    long first = old[find(old, key) + 1];
    return first != 0 ? first : young[find(young, key) + 1];
  }

  void add(long key, int bits, long record) {
    if (size >= young.length * 3 / 8) {
      makeRoom();
    }
    int at = find(young, key);
    if (young[at] == 0) {
      size++;
      // What was known against a value must not be outlived by what is now said for it.
      young[at] = (bits & Marks.PHRASE) == 0 ? old[find(old, key)] : 0;
      young[at + 1] = record;
    }
    young[at] |= (key & ~BITS) | bits;
  }

  int bytes() {
    return (young.length + old.length) * Long.BYTES;
  }

  void write(ByteBuffer out) {
    out.putInt(size);
    for (long[] table : List.of(young, old)) {
      out.putInt(table.length).asLongBuffer().put(table);
      out.position(out.position() + table.length * Long.BYTES);
    }
  }

  void read(ByteBuffer in) {
    size = in.getInt();
    young = readTable(in);
    old = readTable(in);
  }

  private static long[] readTable(ByteBuffer in) {
    long[] table = new long[in.getInt()];
    in.asLongBuffer().get(table);
    in.position(in.position() + table.length * Long.BYTES);
    return table;
  }

  private void makeRoom() {
    long[] full = young;
    if (full.length < mostSlots * 2) {
      young = new long[Math.min(mostSlots * 2, Math.max(32, full.length * 4))];
      for (int i = 0; i < full.length; i += 2) {
        if (full[i] != 0) {
          int at = find(young, full[i]);
          young[at] = full[i];
          young[at + 1] = full[i + 1];
        }
      }
      return;
    }
    for (int i = 0; i < old.length; i += 2) {
      if ((old[i] & Marks.SUSPECT) != 0) {
        onSuspectDropped.accept(old[i]);
      }
    }
    old = full;
    young = new long[full.length];
    size = 0;
  }

  /** Where the key stands, or the empty slot where it would. */
  private static int find(long[] table, long key) {
    int mask = table.length - 2;
    int at = (int) (key >>> 8) & mask;
    while (table[at] != 0 && (table[at] ^ key) >>> 8 != 0) {
      at = (at + 2) & mask;
    }
    return at;
  }
}
