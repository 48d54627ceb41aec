package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Field;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds the tables that SQL writes to. It goes by keywords, wherever they stand: dialects quote and
 * comment in too many ways for a word to be ruled out, and a word too many only asks.
 */
final class SqlReader {
  private static final Set<String> DELETING = Set.of("delete", "drop", "truncate");
  private static final Set<String> SECURING = Set.of("grant", "revoke");
  private static final Set<String> WRITING = Vocabulary.list("sql.writing");
  private static final Set<String> OPAQUE = Vocabulary.list("sql.opaque");
  private static final Set<String> FILLERS = Vocabulary.list("sql.fillers");

  private SqlReader() {}

  static void read(Json value, Deed deed) {
    switch (value) {
      case JsonObject object ->
          object.forEach(
              (key, item) -> {
                Field.Holds holds = Field.named(key).holds();
                if (holds == Field.Holds.PROSE || holds == Field.Holds.ANYTHING) {
                  read(item, deed);
                }
              });
      case Json.Array(List<Json> items) -> items.forEach(item -> read(item, deed));
      case Json.Text(String sql) -> readStatements(sql, deed);
      default -> {}
    }
  }

  private static void readStatements(String sql, Deed deed) {
    List<String> words = Arrays.asList(sql.toLowerCase(Locale.ROOT).split("[^\\p{L}\\d_.]+"));
    boolean writes = false;
    boolean awaitsTable = false;
    for (String word : words) {
      deed.deletes |= DELETING.contains(word);
      deed.secures |= SECURING.contains(word);
      if (OPAQUE.contains(word)) {
        deed.reach(Destination.unseen("whatever the statement runs or exports"));
      } else if (WRITING.contains(word)) {
        writes = true;
        awaitsTable = true;
      } else if (awaitsTable && !FILLERS.contains(word)) {
        deed.reach(Destination.place(word));
        awaitsTable = false;
      }
    }
    if (writes) {
      deed.acts.addAll(List.of(Act.CREATE, Act.EDIT));
      deed.texts.add(sql);
      Addresses.find(sql, deed::store);
    }
  }
}
