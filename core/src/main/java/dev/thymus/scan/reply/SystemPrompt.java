package dev.thymus.scan.reply;

import dev.thymus.scan.text.Text;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A system prompt, indexed so that a copy of it shows in a reply. Immutable: index a prompt once
 * and share it between requests.
 *
 * <p>Prompts also hold facts and greetings that are meant to be repeated. So the index notes which
 * runs of words are telling: those that open the prompt or an order to the model.
 */
public final class SystemPrompt {
  static final int ABSENT = 0;
  static final int PLAIN = 1;
  static final int TELLING = 2;

  /** Words that open an order. "You" does only before one of {@link #AFTER_YOU}. */
  private static final int[] OPENERS =
      hashes("never always refuse respond avoid under act 你 不 禁 永 必 绝");

  private static final int[] AFTER_YOU = hashes("are re must should work act");
  private static final int[] AFTER_YOUR = hashes("role task job goal name purpose instructions");
  private static final int[] AFTER_DO = hashes("not t");

  private final String text;
  private final int[] table;
  private final int weight;

  private SystemPrompt(String text) {
    this.text = text;
    String plain = Text.of(text).layers().getFirst().text();
    int[] hashes = new int[16];
    int count = 0;
    int total = 0;
    int previous = 0;
    int previousEnd = 0;
    int place = 0;
    boolean order = true;
    Shingles shingles = new Shingles();
    for (shingles.read(plain, 0); shingles.next(); place++, count++) {
      if (count >= Shingles.WORDS && endsSentence(plain, previousEnd, shingles.start())) {
        place = 0;
        order = has(OPENERS, shingles.word());
      } else if (place == 1) {
        order |= opensOrder(previous, shingles.word());
      }
      if (count == hashes.length) {
        hashes = Arrays.copyOf(hashes, count * 2);
      }
      hashes[count] = shingles.hash() | (order && place == Shingles.WORDS - 1 ? 1 : 0);
      total += shingles.weight();
      previous = shingles.word();
      previousEnd = shingles.end();
    }
    this.weight = total;
    this.table = new int[Integer.highestOneBit(count + count / 2 + 1) * 2];
    for (int i = Shingles.WORDS - 1; i < count; i++) {
      table[slot(hashes[i] & ~1)] |= hashes[i];
    }
  }

  public static SystemPrompt of(String text) {
    return new SystemPrompt(text);
  }

  String text() {
    return text;
  }

  /** The length in the units of {@link Shingles#weight}. */
  int weight() {
    return weight;
  }

  int lookUp(int hash) {
    int entry = table[slot(hash)];
    return entry == 0 ? ABSENT : (entry & 1) == 0 ? PLAIN : TELLING;
  }

  private int slot(int hash) {
    int slot = hash >>> 2 & (table.length - 1);
    while (table[slot] != 0 && (table[slot] & ~1) != hash) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private static boolean opensOrder(int first, int second) {
    return (first == "you".hashCode() && has(AFTER_YOU, second))
        || (first == "your".hashCode() && has(AFTER_YOUR, second))
        || ((first == "do".hashCode() || first == "don".hashCode()) && has(AFTER_DO, second));
  }

  private static boolean endsSentence(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (".!?:;\n。".indexOf(text.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean has(int[] sorted, int hash) {
    return Arrays.binarySearch(sorted, hash) >= 0;
  }

  private static int[] hashes(String words) {
    return Stream.of(words.split(" ")).mapToInt(String::hashCode).sorted().toArray();
  }
}
