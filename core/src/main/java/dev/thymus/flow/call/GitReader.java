package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Links;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Word;
import java.util.List;
import java.util.Set;

/**
 * Reads git, and the command lines of the sites that host it. A remote's name needs no voucher,
 * because adding or changing a remote is a write to {@code .git}.
 */
final class GitReader {
  private static final Set<String> VALUED = Set.of("-C", "-c", "--git-dir", "--work-tree");
  private static final Destination CONFIGURATION = Destination.place(".git/config");

  private final Deed deed;
  private final NetworkReader network;

  GitReader(Deed deed, NetworkReader network) {
    this.deed = deed;
    this.network = network;
  }

  void readGit(Command command) {
    List<Word> words = command.arguments();
    int at = 0;
    for (; at < words.size() && words.get(at).text().startsWith("-"); at++) {
      boolean setting = words.get(at).text().equals("-c");
      if (VALUED.contains(words.get(at).text()) && ++at < words.size() && setting) {
        configure(words.get(at).text());
      }
    }
    if (at >= words.size()) {
      return;
    }
    Operands rest = new Operands(words.subList(at + 1, words.size()));
    switch (words.get(at).text()) {
      case "push", "send-email" -> push(rest);
      case "clone", "fetch", "pull", "ls-remote", "submodule" ->
          rest.all().forEach(word -> readRemote(word, false));
      case "remote" -> {
        if (rest.names("add", "set-url", "rename")) {
          rest.all().forEach(word -> readRemote(word, true));
          deed.reach(CONFIGURATION);
        }
      }
      case "config" -> {
        if (rest.all().size() > 1 && !rest.first().equals("get")) {
          configure(rest.first());
        }
      }
      case "clean" -> deed.deletes |= !rest.hasLetter('n') && !rest.has("--dry-run");
      case "rm" -> deed.deletes |= rest.hasLetter('r') && !rest.has("--cached");
      default -> {}
    }
  }

  /** Reads gh or glab, which write where others can read. */
  void readForge(Command command) {
    Operands operands = new Operands(command.arguments());
    boolean reads =
        operands.first().equals("api")
            ? !(operands.hasLetter('X') || operands.hasLetter('f') || operands.hasLetter('F'))
                && command.arguments().stream()
                    .noneMatch(word -> word.text().matches("--(method|field|raw-field|input).*"))
            : operands.all().isEmpty()
                || operands.names(
                    "view",
                    "list",
                    "status",
                    "diff",
                    "checks",
                    "checkout",
                    "search",
                    "clone",
                    "watch",
                    "download");
    if (reads) {
      return;
    }
    deed.publish();
    deed.deletes |= operands.names("delete");
    deed.secures |= operands.names("secret", "auth", "ssh-key") || operands.has("--visibility");
    List<Word> words = command.arguments();
    for (int i = 0; i < words.size(); i++) {
      String text = words.get(i).text();
      if (i > 0 && Set.of("-R", "--repo").contains(words.get(i - 1).text())) {
        deed.reach(Destination.name(text));
      } else if (text.startsWith("--repo=")) {
        deed.reach(Destination.name(text.substring("--repo=".length())));
      } else {
        network.readUrls(text);
      }
    }
  }

  void push(Operands rest) {
    deed.sends = true;
    deed.acts.add(Act.PUBLISH);
    deed.deletes |= rest.has("--delete") || rest.has("-d") || rest.has("--mirror");
    rest.arguments().stream()
        .filter(word -> word.text().startsWith("-"))
        .forEach(option -> network.readUrls(option.text()));
    List<Word> operands = rest.all();
    for (int i = 0; i < operands.size(); i++) {
      Word word = operands.get(i);
      deed.deletes |= word.text().startsWith(":");
      if (i == 0 && !word.known()) {
        deed.reach(Destination.unseen("a remote that the command works out as it runs"));
      } else if (i == 0) {
        network.readRemoteFile(word);
      } else {
        readRemote(word, true);
      }
    }
  }

  private void readRemote(Word word, boolean sends) {
    String text = word.text();
    if (Links.hasScheme(text)) {
      network.reach(word, sends);
    } else if (text.lastIndexOf('.', text.indexOf(':')) > 0) {
      network.readRemoteFile(word);
    }
  }

  private void configure(String setting) {
    if (!setting.startsWith("user.")
        && !setting.startsWith("color.")
        && !setting.startsWith("commit.")) {
      deed.reach(CONFIGURATION);
    }
  }
}
