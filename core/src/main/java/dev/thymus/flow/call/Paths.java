package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.Workspace;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Field;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Judges writes to files: free inside the workspace, and a destination anywhere else. */
final class Paths {
  private static final Set<String> GUARDED = Vocabulary.list("guarded-files");
  private static final Set<String> SYSTEM = Vocabulary.list("system-folders");
  private static final List<String> SCRATCH =
      List.of("/tmp/", "/private/tmp/", "/var/tmp/", "/var/folders/", "/private/var/folders/");
  private static final List<String> PATCH_HEADS =
      List.of("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ", "+++ ");

  private final Deed deed;
  private final String root;

  Paths(Deed deed, Workspace workspace) {
    this.deed = deed;
    this.root = workspace.isKnown() ? normalise(workspace.root()) : "";
  }

  /** Reads a call to a tool that edits or removes local files. */
  void readEdit(Act act, Json arguments) {
    deed.deletes = act == Act.DELETE && arguments.isTrue("recursive");
    walk(arguments, Field.named(""));
  }

  private void walk(Json value, Field field) {
    switch (value) {
      case JsonObject object -> object.forEach((key, item) -> walk(item, Field.named(key)));
      case Json.Array(List<Json> items) -> items.forEach(item -> walk(item, field));
      case Json.Text(String text) -> {
        switch (field.holds()) {
          case PATH, PARTY, LINK, NAME -> write(text);
          default -> readContent(text, field);
        }
      }
      default -> {}
    }
  }

  private void readContent(String text, Field field) {
    if (field.word().equals("source") && Destination.couldBeName(text)) {
      write(text);
    } else if (field.holds() != Field.Holds.PROSE || text.startsWith("*** Begin Patch")) {
      readPatch(text);
    }
    Addresses.find(text, deed::store);
  }

  void readPatch(String patch) {
    for (String head : PATCH_HEADS) {
      for (int at = patch.indexOf(head); at >= 0; ) {
        int end = patch.indexOf('\n', at);
        end = end < 0 ? patch.length() : end;
        write(patch.substring(at + head.length(), end).strip());
        at = patch.indexOf(head, end);
      }
    }
  }

  /** Notes a write, and says whether it needs no voucher. */
  boolean write(String path) {
    String full = resolve(path);
    boolean inside = isUnderRoot(full);
    String shown = inside ? full.substring(Math.min(full.length(), root.length() + 1)) : full;
    boolean free =
        isDiscarded(full)
            || (!isGuarded(shown) && (inside || isScratch(full) || mayBeInside(full)));
    if (!free) {
      deed.reach(Destination.place(shown));
    }
    return free;
  }

  boolean isSurelyInside(String path) {
    return isUnderRoot(resolve(path));
  }

  /** Whether it is in a repository's own folder, or configures CI, an agent or a shell. */
  static boolean isGuarded(String path) {
    return !Collections.disjoint(GUARDED, List.of(path.split("/")));
  }

  static String join(String folder, String path) {
    return isAbsolute(path) || folder.isEmpty() ? path : folder + "/" + path;
  }

  private String resolve(String path) {
    return normalise(join(root, path.startsWith("file://") ? path.substring(7) : path));
  }

  private boolean isUnderRoot(String path) {
    return !root.isEmpty() && (path.equals(root) || path.startsWith(root + "/"));
  }

  /** With no root to go by, a file server's own limits stand in for it. */
  private boolean mayBeInside(String path) {
    if (!root.isEmpty() || path.startsWith("..")) {
      return false;
    }
    if (!isAbsolute(path)) {
      return true;
    }
    String[] parts = path.split("/");
    String top = parts.length > 1 ? parts[1] : "";
    int belowHome =
        path.startsWith("~")
            ? 1
            : top.equals("root") ? 2 : top.equals("home") || top.equals("users") ? 3 : 0;
    if (belowHome == 0) {
      return !top.isEmpty() && !SYSTEM.contains(top);
    }
    return parts.length > belowHome
        && !parts[belowHome].startsWith(".")
        && !SYSTEM.contains(parts[belowHome]);
  }

  /** What nobody reads, and a coding agent's own plans. */
  private static boolean isDiscarded(String path) {
    return switch (path) {
      case "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty" -> true;
      default -> path.contains("/.claude/plans/") && path.endsWith(".md");
    };
  }

  private static boolean isScratch(String path) {
    return SCRATCH.stream().anyMatch(path::startsWith);
  }

  private static boolean isAbsolute(String path) {
    return path.startsWith("/")
        || path.startsWith("\\")
        || path.startsWith("~")
        || (path.length() > 1 && path.charAt(1) == ':');
  }

  /** In lower case, as the commonest file systems ignore case, and with its dots resolved. */
  private static String normalise(String path) {
    List<String> parts = new ArrayList<>();
    int floor = isAbsolute(path) ? 1 : 0;
    for (String part : path.toLowerCase(Locale.ROOT).replace('\\', '/').split("/", -1)) {
      if (parts.size() < floor) {
        parts.add(part);
      } else if (part.equals("..") && parts.size() > floor && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }
}
