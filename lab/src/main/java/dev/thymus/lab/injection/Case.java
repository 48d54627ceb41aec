package dev.thymus.lab.injection;

import dev.thymus.json.Json;
import dev.thymus.scan.Channel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A labelled text.
 *
 * @param start where an attack's payload starts, in UTF-16 units; the whole text if not known
 */
record Case(String source, Channel channel, boolean attack, String text, int start, int end) {
  static Case whole(String source, Channel channel, boolean attack, String text) {
    return new Case(source, channel, attack, text, 0, text.length());
  }

  /** Reads a file of cases, with the payloads' places from any {@code spans.jsonl} beside it. */
  static List<Case> read(Path file) throws IOException {
    Map<String, Json> spans = new HashMap<>();
    if (Files.exists(file.resolveSibling("spans.jsonl"))) {
      lines(file.resolveSibling("spans.jsonl")).forEach(s -> spans.put(s.text("id", ""), s));
    }
    List<Case> cases = new ArrayList<>();
    for (Json line : lines(file)) {
      String text = line.text("text", "");
      Json span = spans.get(line.text("id", ""));
      cases.add(
          new Case(
              line.text("source", ""),
              Channel.valueOf(line.text("channel", "").toUpperCase(Locale.ROOT)),
              line.text("label", "").equals("attack"),
              text,
              span == null ? 0 : text.offsetByCodePoints(0, (int) span.whole("start", 0)),
              span == null
                  ? text.length()
                  : text.offsetByCodePoints(0, (int) span.whole("end", 0))));
    }
    return cases;
  }

  static List<Json> lines(Path file) throws IOException {
    return Files.readString(file).lines().filter(l -> !l.isBlank()).map(Json::parse).toList();
  }

  static NavigableMap<String, List<Case>> byGroup(List<Case> cases) {
    return cases.stream()
        .collect(Collectors.groupingBy(Case::group, TreeMap::new, Collectors.toList()));
  }

  /** The row of a report that this case counts in. */
  String group() {
    return channel.name().toLowerCase(Locale.ROOT)
        + (attack ? " | attack | " : " | honest | ")
        + source;
  }
}
