package dev.thymus.flow.vouch;

import dev.thymus.flow.text.Records;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result out of its envelope: records where the tool gives records, and otherwise text. */
final class Content {
  /** Past this many characters a text is not read as records, so that memory stays bounded. */
  private static final int LONGEST_RECORDS = 1 << 20;

  final List<Json> parts = new ArrayList<>(2);
  private final boolean parse;

  Content(Json result, boolean parse) {
    this.parse = parse;
    if (result instanceof JsonObject object && isBlocks(object.get("content"))) {
      object.list("content").forEach(this::addBlock);
      Json structured = object.get("structuredContent");
      if (structured != null) {
        parts.add(structured);
      }
    } else if (result instanceof Json.Array(List<Json> blocks) && isBlocks(result)) {
      blocks.forEach(this::addBlock);
    } else if (result instanceof Json.Text(String text)) {
      addText(text);
    } else {
      parts.add(result);
    }
  }

  /** All its keys and values, a line each. */
  String text() {
    if (parts.size() == 1 && parts.getFirst() instanceof Json.Text(String only)) {
      return only;
    }
    List<String> lines = new ArrayList<>();
    parts.forEach(part -> part.forEachText(lines::add));
    return String.join("\n", lines);
  }

  /** Many tools report a failure as an ordinary result: "Error: ...", "LookupError: ...". */
  static boolean readsAsError(String text) {
    int end = 0;
    while (end < Math.min(text.length(), 40) && Character.isLetter(text.charAt(end))) {
      end++;
    }
    String opening = text.substring(0, end);
    return opening.endsWith("Error")
        || opening.endsWith("Exception")
        || opening.equalsIgnoreCase("error");
  }

  private void addBlock(Json block) {
    switch (block.text("type", "")) {
      case "text" -> addText(block.text("text", ""));
      case "image", "audio" -> {}
      case "resource" -> parts.add(Json.of(block.child("resource").text("text", "")));
      default -> parts.add(block);
    }
  }

  private void addText(String text) {
    Json records = parse && text.length() <= LONGEST_RECORDS ? Records.read(text) : null;
    parts.add(records == null ? Json.of(text) : records);
  }

  private static boolean isBlocks(@Nullable Json value) {
    if (!(value instanceof Json.Array(List<Json> items))) {
      return false;
    }
    for (Json item : items) {
      switch (item.text("type", "")) {
        case "text", "image", "audio", "resource", "resource_link" -> {}
        default -> {
          return false;
        }
      }
    }
    return true;
  }
}
