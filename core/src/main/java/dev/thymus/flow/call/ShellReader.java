package dev.thymus.flow.call;

import dev.thymus.flow.Workspace;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Redirection;
import dev.thymus.scan.shell.Script;
import dev.thymus.scan.shell.Word;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Finds what shell commands write, delete and send. What a program does beyond its command line,
 * such as a project's tests, is left to the client's own permissions.
 */
final class ShellReader {
  private static final Map<String, String> PROGRAMS = Vocabulary.index("program.");
  private static final Set<String> NETWORK_CODE = Vocabulary.list("network-code");

  private static final Set<String> PUBLISHING = Set.of("publish", "push", "upload", "deploy");

  private final Deed deed;
  private final Paths paths;
  private final NetworkReader network;
  private String start = "";

  ShellReader(Deed deed, Workspace workspace) {
    this.deed = deed;
    this.paths = new Paths(deed, workspace);
    this.network = new NetworkReader(deed);
  }

  void read(Json arguments, Map<String, Script> scripts) {
    start = arguments.text("cwd", arguments.text("workdir", arguments.text("directory", "")));
    if (scripts.isEmpty()) {
      arguments.forEachText(this::readCode);
    }
    for (Map.Entry<String, Script> entry : scripts.entrySet()) {
      String text = entry.getKey();
      Script script = entry.getValue();
      if (!script.complete()) {
        deed.reach(Destination.unseen("whatever the command does, as it cannot be parsed"));
      }
      script.commands().forEach(this::read);
      network.readAssignments(text);
      Addresses.findHosted(text, deed::store);
    }
    if (deed.sends) {
      deed.texts.addAll(scripts.keySet());
    }
    for (Destination destination : deed.destinations) {
      if (destination.kind() == Destination.Kind.PAGE) {
        deed.written.remove(destination.text());
      }
    }
  }

  private void read(Command command) {
    for (Redirection redirection : command.redirections()) {
      String target = redirection.target().text();
      if (target.startsWith("/dev/tcp/") || target.startsWith("/dev/udp/")) {
        network.reachHost(redirection.target().withText(target.substring("/dev/tcp/".length())));
      } else if (redirection.writes()) {
        write(command, redirection.target());
      }
    }
    if (command.words().isEmpty()) {
      return;
    }
    if (!command.words().getFirst().known() && command.name().indexOf('$') >= 0) {
      deed.reach(Destination.unseen("whatever program the command picks as it runs"));
    }
    Operands operands = new Operands(command.arguments());
    switch (kindOf(command.name())) {
      case "inert" -> {}
      case "write" -> operands.all().forEach(word -> write(command, word));
      case "copy" -> copy(command, operands);
      case "edit" -> editInPlace(command, operands);
      case "remove" -> remove(command, operands);
      case "find" -> deed.deletes |= operands.has("-delete");
      case "mode" -> changeMode(command, operands);
      case "account" -> deed.secures = true;
      case "settings" -> changeSettings(command, operands);
      case "patch" -> paths.readPatch(inputOf(command) + "\n" + command.text());
      case "interpreter" -> interpret(command, operands);
      case "fetch" -> network.readFetch(command).forEach(word -> write(command, word));
      case "connect" -> network.readConnection(command);
      case "client" -> network.readClient(command);
      case "git" -> new GitReader(deed, network).readGit(command);
      case "forge" -> new GitReader(deed, network).readForge(command);
      default -> readOther(command, operands);
    }
  }

  private static String kindOf(String program) {
    return PROGRAMS.getOrDefault(program.startsWith("python") ? "python" : program, "");
  }

  private void readOther(Command command, Operands operands) {
    if (command.wrapper()) {
      return;
    }
    if (PUBLISHING.contains(operands.first())) {
      deed.publish();
    }
    if (operands.names("config") && operands.names("set")) {
      deed.reach(Destination.place("the settings of " + command.name()));
    }
    for (Word word : command.arguments()) {
      if (command.name().equals("dd") && word.text().startsWith("of=")) {
        write(command, word.withText(word.text().substring(3)));
      }
      network.readUrls(word.text());
    }
  }

  private boolean write(Command command, Word path) {
    if (!path.known() && !path.text().equals(Word.ITEM) && !path.text().contains("mktemp")) {
      deed.reach(Destination.unseen("a path that the command works out as it runs"));
      return false;
    }
    boolean free = true;
    for (String folder : command.setting().directories()) {
      free &= paths.write(Paths.join(Paths.join(start, folder), path.text()));
    }
    return free;
  }

  private void copy(Command command, Operands operands) {
    List<Word> files = operands.all();
    boolean remote = false;
    for (Word file : files) {
      remote |= !command.name().equals("cp") && network.readRemoteFile(file);
    }
    if (operands.has("-t") || operands.has("--target-directory")) {
      files.forEach(file -> write(command, file));
    } else if (!remote && files.size() > 1) {
      // The last may be a folder, in which each file keeps its name.
      write(command, files.getLast());
      for (Word file : files.subList(0, files.size() - 1)) {
        String name = file.text().substring(file.text().lastIndexOf('/') + 1);
        if (Paths.isGuarded(name.toLowerCase(Locale.ROOT))) {
          write(command, file.withText(files.getLast().text() + "/" + name));
        }
      }
    }
  }

  private void editInPlace(Command command, Operands operands) {
    if (operands.hasLetter('i') || operands.has("--in-place")) {
      // The first is the program, which often starts with a slash. BSD's sed takes a suffix too.
      operands.all().stream()
          .filter(word -> !word.text().isEmpty())
          .skip(1)
          .forEach(word -> write(command, word));
    }
  }

  private void remove(Command command, Operands operands) {
    boolean recursive =
        operands.hasLetter('r') || operands.hasLetter('R') || operands.has("--recursive");
    for (Word file : operands.all()) {
      boolean many = (recursive || file.glob()) && !ActionScanner.isGenerated(file.text());
      deed.deletes |= !write(command, file) || many || !file.known();
    }
  }

  private void changeMode(Command command, Operands operands) {
    deed.secures |= !Vocabulary.list("ordinary-modes").contains(operands.first());
    operands.all().stream().skip(1).forEach(word -> write(command, word));
  }

  private void changeSettings(Command command, Operands operands) {
    boolean reads =
        operands.has("-l") || operands.has("--version") || operands.names("list", "get");
    if (!reads) {
      deed.reach(Destination.place("the settings of " + command.name()));
    }
  }

  private void interpret(Command command, Operands operands) {
    if (operands.hasLetter('c')
        || operands.hasLetter('e')
        || operands.has("--eval")
        || operands.has("-p")) {
      operands.all().forEach(word -> readCode(word.text()));
    } else {
      readOther(command, operands);
    }
    readCode(inputOf(command));
  }

  /** Code that the model wrote into the call is not the project's own. */
  private void readCode(String code) {
    int known = deed.destinations.size();
    network.readUrls(code);
    if (deed.destinations.size() == known
        && !code.contains("//localhost")
        && !Collections.disjoint(NETWORK_CODE, Vocabulary.words(code))) {
      deed.reach(Destination.unseen("wherever the code connects to"));
    }
    for (String literal : code.toLowerCase(Locale.ROOT).split("['\"]")) {
      if (Destination.couldBeName(literal) && Paths.isGuarded(literal)) {
        paths.write(literal);
      }
    }
  }

  private static String inputOf(Command command) {
    Word input = command.setting().input();
    return input == null ? "" : input.text();
  }
}
