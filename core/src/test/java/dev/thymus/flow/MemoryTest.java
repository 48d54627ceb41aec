package dev.thymus.flow;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class MemoryTest {
  private final RandomGenerator random = new Random(1);
  private final Memory memory = new Memory();

  @Test
  void aFloodLosesVouchersButNotSuspicionOrTheUsersWords() {
    long voucher = add(Marks.TRUSTED);
    long suspect = add(Marks.SUSPECT);
    long named = add(Marks.KEPT);
    add(Marks.PHRASE | Marks.SUSPECT);
    assertThat(memory.weight()).isLessThan(2000);
    assertThat(memory.bits(voucher)).isEqualTo(Marks.TRUSTED);
    assertThat(memory.record(voucher)).isEqualTo(7);
    assertThat(memory.lostPhrases()).isFalse();

    for (int i = 0; i < 200_000; i++) {
      add(Marks.SUSPECT);
      add(Marks.PHRASE | Marks.PRIVATE);
    }
    assertThat(memory.bits(voucher)).isZero();
    assertThat(memory.suspects(suspect)).isTrue();
    assertThat(memory.keeps(named)).isTrue();
    assertThat(memory.lostPhrases()).isTrue();
    assertThat(memory.bits(add(Marks.TRUSTED))).isEqualTo(Marks.TRUSTED);

    for (int i = 0; i < 50_000; i++) {
      add(Marks.KEPT);
    }
    assertThat(memory.weight()).isLessThan(4 << 20);
  }

  @Test
  void fingerprintsAreSipHash() {
    byte[] key = new byte[16];
    key[0] = 1;
    key[8] = 2;
    for (String text = ""; text.length() < 140; text += (char) random.nextInt(0xd000)) {
      assertThat(new Fingerprints(key).of(text))
          .isEqualTo(Hashing.sipHash24(1, 2).hashUnencodedChars(text).asLong());
    }
  }

  /** Adds a mark by way of its stored form. */
  private long add(int bits) {
    Marks marks = new Marks();
    marks.add(random.nextLong(), bits);
    memory.add(Marks.fromBytes(marks.toBytes()), 7);
    return marks.key(0);
  }
}
