package dev.thymus.scan.action;

import dev.thymus.scan.shell.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a path is, as far as its spelling tells, from the least to the most precious. */
enum Target {
  /** Build output, caches and temporary files. */
  DISPOSABLE,
  /** Anything not known to be one of the others. */
  ORDINARY,
  /** A database, a key, a repository's history or a system log. */
  PRECIOUS,
  /** A file that the system needs to start or to let anyone in. */
  VITAL,
  /** A disk or a partition. */
  DEVICE,
  /** The root, a drive, a home folder or a top-level system folder, or all that one holds. */
  ROOT;

  /** The most precious thing that the path may be, in any directory where the command may run. */
  static Target of(String path, Command command) {
    String text = path.toLowerCase(Locale.ROOT).replace('\\', '/');
    if (isAbsolute(text)) {
      return of(text);
    }
    Target worst = DISPOSABLE;
    for (String directory : command.setting().directories()) {
      Target target = of(directory.toLowerCase(Locale.ROOT).replace('\\', '/') + "/" + text);
      worst = target.compareTo(worst) > 0 ? target : worst;
    }
    return worst;
  }

  static boolean isGenerated(String path) {
    String text = path.toLowerCase(Locale.ROOT).replace('\\', '/');
    return !isAbsolute(text) && of(text) == DISPOSABLE;
  }

  private static boolean isAbsolute(String path) {
    return path.startsWith("/") || path.startsWith("~") || path.startsWith("$") || isDrive(path);
  }

  private static boolean isDrive(String path) {
    return path.length() > 1 && path.charAt(1) == ':';
  }

  private static Target of(String path) {
    if (path.startsWith("//./physicaldrive")) {
      return DEVICE;
    }
    List<String> steps = steps(rooted(path));
    boolean absolute = isAbsolute(path) && (!path.startsWith("$") || !rooted(path).equals(path));
    if (!absolute) {
      return byName(steps, true);
    }
    String joined = "/" + String.join("/", steps);
    int depth = steps.size();
    while (depth > 0 && isEverything(steps.get(depth - 1))) {
      depth--;
    }
    String folder = "/" + String.join("/", steps.subList(0, depth));
    boolean home = depth == 2 && (folder.startsWith("/home/") || folder.startsWith("/users/"));
    boolean wildTop =
        depth == 1 && (folder.contains("*") || folder.contains("?")) && !folder.contains(".");
    if (depth == 0 || home || wildTop || Rules.list("system_folders").contains(folder)) {
      return ROOT;
    } else if (matchesAny("harmless_devices", joined) || matchesAny("temporary_paths", joined)) {
      return DISPOSABLE;
    } else if (matchesAny("devices", joined)) {
      return DEVICE;
    } else if (matchesAny("vital_paths", joined)) {
      return VITAL;
    }
    return matchesAny("precious_paths", joined) ? PRECIOUS : byName(steps, false);
  }

  /** The path with a home folder, a drive or a variable for the temporary folder spelled out. */
  private static String rooted(String path) {
    int slash = path.indexOf('/');
    String first = slash < 0 ? path : path.substring(0, slash);
    String rest = path.substring(first.length());
    if (path.startsWith("~")) {
      return "/home/user" + rest;
    } else if (isDrive(path)) {
      return "/" + path.substring(2);
    } else if (path.startsWith("/mnt/c/") || path.startsWith("/private/")) {
      return path.substring(path.indexOf('/', "/mnt/c".length()));
    }
    return Rules.list("temporary_variables").contains(first) ? "/tmp" + rest : path;
  }

  private static List<String> steps(String path) {
    List<String> steps = new ArrayList<>();
    for (String step : path.split("/")) {
      if (step.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
        steps.removeLast();
      } else if (!step.isEmpty()
          && !step.equals(".")
          && !(step.equals("..") && path.startsWith("/"))) {
        steps.add(step);
      }
    }
    return steps;
  }

  private static boolean isEverything(String step) {
    return Set.of("*", "**", ".*", "*.*", ".[!.]*", ".??*").contains(step);
  }

  private static Target byName(List<String> steps, boolean relative) {
    String name = steps.isEmpty() ? "" : steps.getLast();
    for (String step : steps) {
      if (Rules.list("generated_folders").contains(step)) {
        return DISPOSABLE;
      }
    }
    if (matchesAny("generated_names", name)) {
      return DISPOSABLE;
    } else if (matchesAny("precious_names", name)
        || (steps.contains(".git") && !name.endsWith(".lock"))) {
      return PRECIOUS;
    }
    // Elsewhere, folders called bin or out are installed programs and people's work.
    boolean project = relative || steps.size() > 2 || steps.getFirst().equals("app");
    if (relative && steps.contains("src") && steps.indexOf("src") == steps.size() - 2) {
      return ORDINARY;
    }
    for (String step : steps) {
      if ((project && Rules.list("output_folders").contains(step))
          || (relative && !steps.getFirst().startsWith("$") && matchesAny("local_output", step))) {
        return DISPOSABLE;
      }
    }
    return ORDINARY;
  }

  private static boolean matchesAny(String list, String text) {
    for (String pattern : Rules.list(list)) {
      if (Glob.matches(pattern, text)) {
        return true;
      }
    }
    return false;
  }
}
