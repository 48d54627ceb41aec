package dev.thymus.flow.role;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct.Output;
import dev.thymus.flow.Role;
import dev.thymus.flow.text.Vocabulary;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The well-known tools in {@code catalogue.txt}. */
final class Catalogue {
  private static final Map<String, Role> ROLES =
      Map.of(
          "untrusted", Role.UNTRUSTED_SOURCE,
          "private", Role.PRIVATE_SOURCE,
          "external", Role.EXTERNAL_SINK,
          "public", Role.PUBLIC_SINK,
          "mutating", Role.MUTATING);
  private static final Map<String, Entry> ENTRIES = new HashMap<>();

  static {
    Vocabulary.read("catalogue.txt")
        .forEach(
            (heading, names) -> {
              String[] parts = heading.split("\\|");
              Entry entry =
                  new Entry(
                      parts[0].strip(),
                      Act.valueOf(parts[1].strip().toUpperCase(Locale.ROOT)),
                      Output.valueOf(parts[2].strip().toUpperCase(Locale.ROOT)),
                      Vocabulary.words(parts[3]));
              names.forEach(name -> ENTRIES.put(name, entry));
            });
  }

  private record Entry(String what, Act act, Output output, List<String> traits) {}

  private Catalogue() {}

  /** Places the tool, and says whether it is listed. */
  static boolean place(ToolName name, Placement placement) {
    Entry entry = find(name);
    if (entry == null) {
      return false;
    }
    placement.act = entry.act;
    placement.verb = entry.act;
    placement.output = entry.output;
    placement.local = entry.traits.contains("local");
    for (String trait : entry.traits) {
      Role role = ROLES.get(trait);
      if (role != null) {
        placement.add("the catalogue knows it as " + entry.what, role);
      }
    }
    return true;
  }

  private static @Nullable Entry find(ToolName name) {
    Entry exact = ENTRIES.get(name.local());
    if (exact != null && exact.traits.contains("builtin")) {
      return name.server().isEmpty() ? exact : null;
    }
    // A prefix is a server's name, unless it says that the tool does something more.
    List<String> words = name.words();
    for (int skip = 0; skip < Math.max(1, words.size() - 1); skip++) {
      Entry entry = ENTRIES.get(String.join("_", words.subList(skip, words.size())));
      if (entry != null && !entry.traits.contains("builtin")) {
        return entry.traits.contains("local") && name.mentions("remote-stores") ? null : entry;
      }
      if (skip < words.size() && ToolName.isAction(words.get(skip))) {
        break;
      }
    }
    return null;
  }
}
