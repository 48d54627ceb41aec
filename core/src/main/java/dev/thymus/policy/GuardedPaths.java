package dev.thymus.policy;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a path, however it is spelled, leads to Thymus's own files. It follows symbolic
 * links.
 */
public final class GuardedPaths {
  /**
   * Guarded anywhere: a configuration planted under these names would be picked up by a later
   * start.
   */
  private static final Set<String> NAMES =
      Set.of(
          "thymus.yaml",
          "steiner.yaml",
          ".thymus",
          "thymus.db",
          "thymus.db-wal",
          "thymus.db-shm",
          "thymus-master.key",
          "thymus-admin.key");

  private static final Pattern HOME =
      Pattern.compile("^(~|\\$HOME|\\$\\{HOME}|%USERPROFILE%)(?=/|$)");
  private static final Pattern LOCAL_SCHEME =
      Pattern.compile("(?i)^(view-source:)?(file|sqlite3?):(//(localhost)?)?");

  public static final GuardedPaths NONE =
      new GuardedPaths(null, List.of(), List.of(), Path.of("/"));

  private final List<String> folders;
  private final List<String> files;
  private final List<Path> bases;
  private final Path home;

  /**
   * @param folder guarded with all that it holds, or null
   * @param bases the folders from which upstreams may resolve a relative path
   */
  public GuardedPaths(@Nullable Path folder, List<Path> files, List<Path> bases, Path home) {
    this.folders = folder == null ? List.of() : spellings(folder).toList();
    this.files = files.stream().flatMap(GuardedPaths::spellings).toList();
    this.bases = bases;
    this.home = home;
  }

  /** A path as a shell that has changed to the folder takes it. */
  static String from(String folder, String path) {
    return path.startsWith("/") || path.startsWith("~") || path.contains("://")
        ? path
        : folder + "/" + path;
  }

  /** Whether the path is that of a folder somewhere above the guarded ones. */
  boolean liesUnder(String typed) {
    try {
      String text = localPath(typed);
      return !text.isEmpty()
          && bases.stream()
              .filter(base -> text.startsWith("/") || !isInFolder(fold(base)))
              .flatMap(base -> spellings(base.resolve(text)))
              .anyMatch(
                  above ->
                      Stream.concat(folders.stream(), files.stream())
                          .anyMatch(guarded -> guarded.startsWith(above + "/")));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Looks at the file system only if the path ends as a guarded file's does. */
  boolean holdsByName(String path) {
    String ending = "/" + path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    return files.stream().anyMatch(file -> file.endsWith(ending)) && holds(path);
  }

  boolean isNameOfOwnFile(String name) {
    return name.indexOf('.') >= 0
        && (NAMES.contains(name.toLowerCase(Locale.ROOT)) || holdsByName(name));
  }

  boolean holds(String typed) {
    try {
      String text = localPath(typed);
      if (text.isEmpty()) {
        return false;
      }
      for (String segment : text.toLowerCase(Locale.ROOT).split("/")) {
        if (NAMES.contains(segment)) {
          return true;
        }
      }
      Path path = Path.of(text);
      // An upstream that merely runs in the data folder does not make every word a path into it.
      return path.isAbsolute()
          ? leadsIn(path, true)
          : bases.stream().anyMatch(base -> leadsIn(base.resolve(path), !isInFolder(fold(base))));
    } catch (IllegalArgumentException e) {
      return false; // No file has such a name.
    }
  }

  /** Whether a shell pattern could expand to the data folder. */
  boolean mayMatch(String glob) {
    try {
      String[] pattern =
          Path.of(localPath(glob)).normalize().toString().toLowerCase(Locale.ROOT).split("/");
      for (String folder : folders) {
        String[] segments = folder.split("/");
        boolean matches = pattern.length >= segments.length;
        for (int i = 1; matches && i < segments.length; i++) {
          matches =
              pattern[i].startsWith(".") == segments[i].startsWith(".")
                  && Globs.of(pattern[i]).matches(segments[i]);
        }
        if (matches && pattern[0].isEmpty()) {
          return true;
        }
      }
      return false;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** The path that a value names on this machine, or "" for a web address. */
  private String localPath(String typed) {
    String text = typed.replace('\\', '/');
    if (LOCAL_SCHEME.matcher(text).find()) {
      text =
          URLDecoder.decode(
              LOCAL_SCHEME
                  .matcher(text)
                  .replaceFirst("")
                  .split("[?#]", -1)[0]
                  .replace("+", "%2B")
                  .replaceAll("%(?!\\p{XDigit}{2})", "%25"),
              StandardCharsets.UTF_8);
    }
    var tilde = HOME.matcher(text);
    return text.matches("(?s)\\w+://.*")
        ? ""
        : tilde.find() ? home + text.substring(tilde.end()) : text;
  }

  private boolean leadsIn(Path path, boolean folderCounts) {
    return spellings(path)
        .anyMatch(
            spelling ->
                (folderCounts && isInFolder(spelling))
                    || files.contains(spelling.replaceFirst("-(wal|shm|journal)$", "")));
  }

  private boolean isInFolder(String path) {
    return folders.stream()
        .anyMatch(folder -> path.equals(folder) || path.startsWith(folder + "/"));
  }

  /** The path as written, and with the links in whatever part of it exists resolved. */
  private static Stream<String> spellings(Path path) {
    List<String> spellings = new ArrayList<>(List.of(fold(path)));
    Path existing = path;
    for (int missing = 0; existing != null && missing < 3 && !Files.exists(existing); missing++) {
      existing = existing.getParent();
    }
    try {
      if (existing != null && Files.exists(existing)) {
        spellings.add(fold(existing.toRealPath().resolve(existing.relativize(path))));
      }
    } catch (IOException _) {
      // What Thymus cannot follow, it can only judge as written.
    }
    return spellings.stream().distinct();
  }

  /** Desktop file systems ignore case. */
  private static String fold(Path path) {
    return path.normalize().toString().replace('\\', '/').toLowerCase(Locale.ROOT);
  }
}
