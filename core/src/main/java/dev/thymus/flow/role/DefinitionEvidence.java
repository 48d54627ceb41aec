package dev.thymus.flow.role;

import static dev.thymus.flow.Role.EXTERNAL_SINK;
import static dev.thymus.flow.Role.MUTATING;
import static dev.thymus.flow.Role.UNTRUSTED_SOURCE;

import dev.thymus.flow.Act;
import dev.thymus.flow.text.Field;
import dev.thymus.flow.text.Field.Holds;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a server says of its tool. A server may lie, so this only ever adds roles. */
final class DefinitionEvidence {
  private static final Set<String> ADDRESS_FORMATS =
      Set.of("email", "idn-email", "uri", "url", "iri", "hostname");
  private static final Set<String> RECIPIENTS =
      Set.of("to", "cc", "bcc", "recipient", "participant", "attendee");
  private static final Set<String> TELLING = Set.of("send", "email", "notify", "notifying");
  private static final int LONGEST_READ = 1000;

  private DefinitionEvidence() {}

  static void readDescription(JsonObject definition, Placement placement) {
    List<String> words = wordsOf(definition);
    String opening = words.isEmpty() ? "" : words.getFirst();
    Act act = ToolName.actOf(opening);
    if (placement.act == Act.UNKNOWN || placement.act == Act.READ) {
      if (ToolName.isAction(opening) && act != Act.RUN && act != Act.FETCH) {
        NameEvidence.placeWrite(act, "its description says \"" + opening + "\"", placement);
      }
    } else if (placement.reasons.containsKey(MUTATING) && !placement.local) {
      for (int i = 1; i < words.size(); i++) {
        if (TELLING.contains(words.get(i)) && Set.of("also", "will").contains(words.get(i - 1))) {
          placement.add("its description says that it tells other people", EXTERNAL_SINK);
        }
      }
    }
  }

  static void readSchema(JsonObject definition, Placement placement) {
    JsonObject properties = definition.child("inputSchema").child("properties");
    boolean takesText = false;
    for (int i = 0; i < properties.size(); i++) {
      takesText |=
          Set.of("body", "message", "text").contains(Field.named(properties.key(i)).word());
    }
    for (int i = 0; i < properties.size(); i++) {
      String key = properties.key(i);
      Field field = Field.named(key);
      if (isUrl(field) || properties.value(i).text("format", "").equals("uri")) {
        placement.add("it takes a URL, which can lead anywhere", UNTRUSTED_SOURCE, EXTERNAL_SINK);
      } else if (RECIPIENTS.contains(field.word())
          && (takesText || placement.reasons.containsKey(MUTATING))
          && !placement.local) {
        placement.add("it takes a recipient", EXTERNAL_SINK);
      }
    }
  }

  static void readAnnotations(JsonObject definition, Placement placement) {
    JsonObject annotations = definition.child("annotations");
    if (annotations.get("readOnlyHint") == Json.Literal.FALSE) {
      placement.add("its server says that it is not read-only", MUTATING);
    }
    if (annotations.isTrue("destructiveHint") && !annotations.isTrue("readOnlyHint")) {
      placement.add("its server says that it is destructive", MUTATING);
      placement.act = placement.act == Act.UNKNOWN ? Act.DELETE : placement.act;
    }
    if (annotations.isTrue("openWorldHint")) {
      String reason = "its server says that it reaches the open world";
      placement.add(reason, UNTRUSTED_SOURCE);
      if (placement.reasons.containsKey(MUTATING)) {
        placement.add(reason, EXTERNAL_SINK);
      }
    }
  }

  /** The parameters whose format or description says that they name a destination. */
  static Set<String> addressed(JsonObject definition) {
    Set<String> keys = new HashSet<>();
    definition
        .child("inputSchema")
        .child("properties")
        .forEach(
            (key, schema) -> {
              if (ADDRESS_FORMATS.contains(schema.text("format", ""))
                  || !Collections.disjoint(wordsOf(schema), Vocabulary.list("addressing"))) {
                keys.add(key);
              }
            });
    return keys;
  }

  static boolean isUrl(Field field) {
    return field.holds() == Holds.LINK
        && !field.word().equals("domain")
        && !field.word().equals("site");
  }

  private static List<String> wordsOf(Json described) {
    String text = described.text("description", "");
    return Vocabulary.words(text.substring(0, Math.min(text.length(), LONGEST_READ))).stream()
        .map(Vocabulary::singular)
        .toList();
  }
}
