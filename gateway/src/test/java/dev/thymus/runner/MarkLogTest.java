package dev.thymus.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.store.Store;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MarkLogTest {
  @Test
  void aLongLogIsFoldedAndEveryReaderEndsWithTheSameMemory() {
    SplittableRandom random = new SplittableRandom(1);
    MarkLog writer = new MarkLog("p", "c");
    MarkLog laggard = new MarkLog("p", "c");
    try (Store store = Store.inMemory()) {
      for (long record = 1; record <= 250; record++) {
        Marks marks = new Marks();
        random
            .longs(5000)
            .forEach(
                key ->
                    marks.add(
                        key, (key & 256) == 0 ? Marks.SUSPECT : Marks.PHRASE | Marks.PRIVATE));
        long at = record;
        store.change(sql -> writer.append(sql, 0, marks, at)).await();
        if (record == 3) {
          store.transact(sql -> laggard.memory(sql, 0));
        }
      }

      Memory written = store.transact(sql -> writer.memory(sql, 0));
      var rows = store.transact(sql -> sql.query("SELECT record FROM marks", _ -> 1));
      assertThat(rows).hasSizeLessThan(100);
      assertThat(store.transact(sql -> laggard.memory(sql, 1)).toBytes())
          .isEqualTo(written.toBytes());
      assertThat(store.transact(sql -> new MarkLog("p", "c").memory(sql, 0)).toBytes())
          .isEqualTo(written.toBytes());
      assertThat(new SplittableRandom(1).longs(100).filter(key -> (key & 256) == 0))
          .allMatch(written::suspects);
    }
  }
}
