package dev.thymus.flow.vouch;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.Marks;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Field;
import dev.thymus.flow.text.Field.Holds;
import dev.thymus.flow.text.Links;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the ids and the names in the fields of records, and who wrote each record. */
final class FieldReader {
  private static final Set<String> OWN_IDS = Vocabulary.list("own-ids");
  private static final Set<String> ENVELOPES = Vocabulary.list("envelopes");
  private static final Set<String> FREE = Set.of("body", "content", "payload");

  /** Takes what is found. */
  interface Visitor {
    /**
     * Takes one value.
     *
     * @param text what it is remembered under
     * @param authors who wrote its record; none unless it is an id or a payee
     */
    void found(String value, String text, int bits, List<Destination> authors);
  }

  private final Conduct conduct;
  private final boolean trusted;
  private final Visitor visitor;

  FieldReader(Conduct conduct, boolean trusted, Visitor visitor) {
    this.conduct = conduct;
    this.trusted = trusted;
    this.visitor = visitor;
  }

  void read(Json part) {
    Field top = new Field(Holds.NAME, "", conduct.noun());
    if (!(part instanceof Json.Text(String text))) {
      walk(part, top, List.of());
    } else if (trusted
        && (conduct.output() == Conduct.Output.RECORDS || conduct.act() == Act.UNKNOWN)) {
      readTrusted(text);
    }
  }

  private void walk(Json value, Field field, List<Destination> authors) {
    switch (value) {
      case JsonObject object -> readRecord(object, field, authors);
      case Json.Array(List<Json> items) -> items.forEach(item -> walk(item, field, authors));
      case Json.Literal _ -> {}
      default -> readValue(value.plain(), field, authors);
    }
  }

  private void readRecord(JsonObject record, Field outer, List<Destination> inherited) {
    Field[] fields = new Field[record.size()];
    List<Destination> authors = inherited;
    for (int i = 0; i < fields.length; i++) {
      fields[i] = Field.named(record.key(i));
      if (fields[i].holds() == Holds.AUTHOR && !trusted) {
        authors = new ArrayList<>(authors);
        addAuthors(record.value(i), authors);
      }
    }
    for (int i = 0; i < fields.length; i++) {
      Field field = fields[i];
      if (outer.holds() == Holds.AUTHOR
          && field.holds() != Holds.PROSE
          && field.holds() != Holds.SETTING) {
        field = outer;
      } else if (field.holds() == Holds.ID && field.noun().isEmpty()) {
        field = new Field(Holds.ID, field.word(), outer.noun());
      } else if (ENVELOPES.contains(field.word())
          || (field.holds() == Holds.ANYTHING && field.noun().equals(conduct.noun()))) {
        field =
            new Field(
                record.value(i) instanceof Json.Text ? field.holds() : Holds.NAME,
                "",
                conduct.noun());
      }
      if (trusted && field.holds() == Holds.ANYTHING && record.key(i).indexOf(' ') > 0) {
        readTrusted(record.key(i));
      }
      if (trusted || !FREE.contains(field.word())) {
        walk(record.value(i), field, authors);
      }
    }
  }

  /** An address says who someone is. A name is what they call themselves. */
  private static void addAuthors(Json value, List<Destination> authors) {
    int known = authors.size();
    value.forEachText(text -> Addresses.findHosted(text, found -> addIfMail(found, authors)));
    String name =
        value instanceof JsonObject ? value.text("login", value.text("name", "?")) : value.plain();
    if (authors.size() == known && value != Json.Literal.NULL && !Addresses.isDate(name)) {
      Destination number = Addresses.number(name);
      authors.add(number == null ? Destination.name(name) : number);
    }
  }

  private static void addIfMail(Destination found, List<Destination> authors) {
    if (!found.isLink()) {
      authors.add(found);
    }
  }

  private void readValue(String text, Field field, List<Destination> authors) {
    Holds holds = field.holds();
    boolean naming =
        holds == Holds.AUTHOR || holds == Holds.PARTY || holds == Holds.NAME || holds == Holds.PATH;
    if (holds == Holds.ID || (naming && Destination.isSmallNumber(text))) {
      if (Destination.couldBeName(text) && text.indexOf('@') < 0) {
        Destination id = Destination.id(text, field.noun());
        int bits = trusted ? Marks.TRUSTED : holds == Holds.AUTHOR ? Marks.OUTSIDE : Marks.FIELD;
        visitor.found(id.value(), id.idText(), bits, bits == Marks.FIELD ? authors : List.of());
      }
    } else if (trusted && holds != Holds.SETTING) {
      readTrusted(text);
    } else if (naming && isName(text)) {
      String name = Destination.name(text).value();
      visitor.found(name, name, holds == Holds.AUTHOR ? Marks.OUTSIDE : Marks.FIELD, List.of());
    } else if (holds == Holds.PARTY && conduct.noun().equals("transaction")) {
      readPayee(text, authors);
    }
  }

  /** An account that the user has paid before. A payment that came in names none. */
  private void readPayee(String text, List<Destination> payers) {
    Destination account = Addresses.number(text);
    if (account != null && !payers.isEmpty() && payers.stream().allMatch(FieldReader::isSelf)) {
      visitor.found(account.value(), account.text(), Marks.FIELD, payers);
    }
  }

  private void readTrusted(String text) {
    Destination.findNames(
        text, name -> visitor.found(name.value(), name.value(), Marks.TRUSTED, List.of()));
  }

  private static boolean isName(String text) {
    return Destination.couldBeName(text)
        && text.indexOf('@', 1) < 0
        && !Links.hasScheme(text)
        && Addresses.number(text) == null;
  }

  static boolean isSelf(Destination author) {
    return OWN_IDS.contains(author.value());
  }
}
