package dev.thymus.flow.role;

import static dev.thymus.flow.Role.EXTERNAL_SINK;
import static dev.thymus.flow.Role.PRIVATE_SOURCE;
import static dev.thymus.flow.Role.UNTRUSTED_SOURCE;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.flow.text.Field;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;

/** The roles that {@code auto} gives a tool. */
public final class RoleInference {
  private static final JsonObject TAKES_URL =
      Json.object("inputSchema", Json.object("properties", Json.object("url", JsonObject.EMPTY)));

  private RoleInference() {}

  public static Roles infer(Tool tool) {
    if (tool.kind() == Tool.Kind.SERVER) {
      return Roles.NONE;
    }
    ToolName name = ToolName.of(tool);
    Placement placement = new Placement();
    if (tool.kind() == Tool.Kind.TOOL) {
      placeTool(name, tool.definition(), placement);
    } else {
      placeText(tool.kind(), placement);
    }
    return new Roles(
        placement.reasons,
        new Conduct(
            placement.act,
            placement.verb,
            placement.output,
            placement.local,
            name.words().stream().map(Vocabulary::singular).toList(),
            Vocabulary.noun(name.noun()),
            DefinitionEvidence.addressed(tool.definition())));
  }

  /** A tool with no schema, as far as a call reveals one: whatever is handed a URL may fetch it. */
  public static Tool asCalled(Tool tool, Json arguments) {
    if (tool.kind() == Tool.Kind.TOOL
        && tool.definition().isEmpty()
        && arguments instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        if (DefinitionEvidence.isUrl(Field.named(object.key(i)))) {
          return new Tool(
              tool.name(),
              tool.upstream(),
              tool.localName(),
              tool.kind(),
              TAKES_URL,
              tool.workspace());
        }
      }
    }
    return tool;
  }

  private static void placeTool(ToolName name, JsonObject definition, Placement placement) {
    if (!Catalogue.place(name, placement)) {
      NameEvidence.place(name, placement);
      DefinitionEvidence.readDescription(definition, placement);
    }
    if (placement.act == Act.READ && name.mentions("team-services")) {
      placement.add("its name says that it reads a team's own records", PRIVATE_SOURCE);
    }
    DefinitionEvidence.readSchema(definition, placement);
    DefinitionEvidence.readAnnotations(definition, placement);
    if (placement.act == Act.READ && placement.reasons.containsKey(EXTERNAL_SINK)) {
      placement.output = Conduct.Output.DOCUMENT;
    }
  }

  private static void placeText(Tool.Kind kind, Placement placement) {
    placement.act = Act.READ;
    if (kind == Tool.Kind.PROMPT) {
      placement.add("a prompt is a server's own text", UNTRUSTED_SOURCE);
      return;
    }
    placement.add("a resource can hold anything", UNTRUSTED_SOURCE, PRIVATE_SOURCE);
    if (kind == Tool.Kind.RESOURCE) {
      placement.add("a URI that the caller composes can carry data out", EXTERNAL_SINK);
    }
  }
}
