package dev.thymus.flow.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

class RecordsTest {
  private static final String[] PIECES = {
    "\n",
    "\n  ",
    "- ",
    "id: 9",
    "'",
    "\"",
    "\\",
    ": ",
    "word ",
    "{",
    "]",
    "#",
    "|",
    "é",
    ", ",
    "a.b",
    "//",
    "@",
    "12345678"
  };

  private final Random random = new Random(1);

  @Test
  void noTextInAFieldChangesTheRecordsAroundIt() {
    Dump dump =
        new Dump(DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).setWidth(30).build());
    int read = 0;
    for (int round = 0; round < 3000; round++) {
      String body = hostile();
      List<Object> records =
          List.of(
              new TreeMap<>(Map.of("body", body, "id", 1, "tags", List.of(hostile()))),
              Map.of("id", 2));
      String yaml = dump.dumpToString(records);
      if (Records.read(yaml) instanceof Json.Array(List<Json> items)) {
        read++;
        assertThat(items).as(yaml).extracting(item -> item.text("id")).containsExactly("1", "2");
      }
      Json json = Json.array(Json.object("body", body, "id", "1"));
      assertThat(Records.read(json.toString())).isEqualTo(json);
    }
    assertThat(read).isGreaterThan(2700);
  }

  @Test
  void anyTextCanBeRead() {
    List<Destination> found = new ArrayList<>();
    for (int round = 0; round < 20_000; round++) {
      String text = hostile();
      assertThat(Records.read("prose\n" + text)).isNull();
      Records.read(text);
      Addresses.find(text, found::add);
      found.addAll(Addresses.mailboxes(text));
      found.add(Links.parse(text));
    }
    assertThat(found).allMatch(destination -> destination.shown().length() < 400);
    assertThat(Records.read("[".repeat(100_000))).isNull();
  }

  private String hostile() {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(20), 0, PIECES.length).forEach(piece -> text.append(PIECES[piece]));
    return text.toString();
  }
}
