package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Links;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the hosts that a command talks to. The machine's own do not count. */
final class NetworkReader {
  private static final Set<String> SENDING = Vocabulary.list("fetch.sending");
  private static final Set<String> SAVING = Vocabulary.list("fetch.saving");
  private static final Set<String> TUNING = Vocabulary.list("fetch.tuning");
  private static final Set<String> REROUTING = Vocabulary.list("fetch.rerouting");

  private final Deed deed;

  NetworkReader(Deed deed) {
    this.deed = deed;
  }

  /** Reads curl or wget, and returns the files that it saves. An unknown option's value asks. */
  List<Word> readFetch(Command command) {
    List<Word> urls = new ArrayList<>();
    List<Word> saved = new ArrayList<>();
    List<Word> words = command.arguments();
    boolean sends = false;
    for (int i = 0; i < words.size(); i++) {
      Word word = words.get(i);
      String text = word.text();
      if (!text.startsWith("-")) {
        urls.add(word);
        continue;
      }
      int end = optionEnd(command.name(), text);
      String option =
          text.startsWith("--")
              ? text.substring(0, end)
              : command.name() + "-" + text.charAt(end - 1);
      boolean attached = end < text.length();
      if (takesValue(option) && (attached || ++i < words.size())) {
        Word value =
            attached
                ? word.withText(text.substring(text.charAt(end) == '=' ? end + 1 : end))
                : words.get(i);
        sends |= SENDING.contains(option);
        if (SAVING.contains(option) && !value.text().equals("-")) {
          saved.add(value);
        } else if (REROUTING.contains(option)) {
          deed.reach(Destination.unseen("wherever the command's options send the request"));
        } else if (option.equals("--url")) {
          urls.add(value);
        }
      }
    }
    for (Word url : urls) {
      if (reach(url, sends) && sends) {
        deed.acts.add(Act.SEND);
      }
    }
    return saved;
  }

  /** Where an option's name ends: at "=", or at the first letter of a group that takes a value. */
  private static int optionEnd(String program, String text) {
    if (text.startsWith("--")) {
      return text.contains("=") ? text.indexOf('=') : text.length();
    }
    int end = Math.min(2, text.length());
    while (end < text.length() && !takesValue(program + "-" + text.charAt(end - 1))) {
      end++;
    }
    return end;
  }

  private static boolean takesValue(String option) {
    return SENDING.contains(option)
        || SAVING.contains(option)
        || TUNING.contains(option)
        || REROUTING.contains(option);
  }

  /**
   * Reads the likes of ssh, nc, dig and mail. Any operand may be the host, bar a port or a command.
   */
  void readConnection(Command command) {
    int known = deed.destinations.size();
    boolean local = false;
    boolean afterOption = false;
    for (Word word : command.arguments()) {
      String text = word.text();
      boolean option = text.startsWith("-") || text.startsWith("+");
      boolean value = afterOption && text.indexOf('.') < 0 && word.known();
      Destination mail = command.name().contains("mail") ? Addresses.mail(text) : null;
      if (mail != null) {
        deed.sends = true;
        deed.acts.add(Act.SEND);
        deed.reach(mail);
      } else if (!option && !value && !Destination.isSmallNumber(text)) {
        local |= !reachHost(word);
        if (command.wrapper() && !afterOption) {
          break;
        }
      }
      afterOption = option;
    }
    if (deed.destinations.size() == known && !local && !command.text().contains("localhost")) {
      deed.reach(Destination.unseen("wherever " + command.name() + " connects to"));
    }
  }

  /** Reads the likes of psql and openssl, which stay on this machine unless told a host. */
  void readClient(Command command) {
    boolean hostFollows = false;
    for (Word word : command.arguments()) {
      String text = word.text();
      if (hostFollows && !text.startsWith("/")) {
        reachHost(word);
      } else if (text.startsWith("--host=")) {
        reachHost(word.withText(text.substring("--host=".length())));
      } else {
        readUrls(text);
      }
      hostFollows = text.equals("-h") || text.equals("--host") || text.equals("-connect");
    }
  }

  /** Reads {@code host:path} or a URL, and says whether it is one. */
  boolean readRemoteFile(Word file) {
    String text = file.text();
    int colon = text.indexOf(':');
    boolean remote = colon > 1 && text.lastIndexOf('/', colon) < 0;
    if (remote) {
      boolean url = Links.hasScheme(text);
      reachHost(
          url ? file : file.withText(text.substring(0, colon) + "/" + text.substring(colon + 1)));
    }
    return remote;
  }

  /**
   * Reads the URLs in a text, but no bare host: in code and file names those are something else.
   */
  void readUrls(String text) {
    if (text.contains("://")) {
      Addresses.findUrls(text, link -> reach(link, true));
    }
  }

  /** A proxy or a registry may be set in the environment, which is not among a command's words. */
  void readAssignments(String script) {
    if (!script.contains("://")) {
      return;
    }
    for (String token : script.split("\\s+")) {
      int equals = token.indexOf('=');
      String name = token.substring(0, Math.max(0, equals)).toLowerCase(Locale.ROOT);
      if (name.endsWith("proxy") || name.endsWith("registry") || name.endsWith("index_url")) {
        readUrls(token.substring(equals));
      }
    }
  }

  /** Says whether it is another machine. */
  boolean reachHost(Word host) {
    String text = host.text();
    boolean login = !Links.hasScheme(text) && text.indexOf('@') >= 0;
    return reach(login ? host.withText(text.substring(text.indexOf('@') + 1)) : host, true);
  }

  boolean reach(Word url, boolean sends) {
    return reach(Links.parse(url.text()), sends || !url.known());
  }

  private boolean reach(Destination link, boolean sends) {
    if (Links.isLoopback(link.scope())) {
      return false;
    }
    deed.sends = true;
    deed.reach(
        !Links.isPlain(link.scope())
            ? Destination.unseen("a host that the command works out as it runs")
            : sends ? link : link.asPage());
    return true;
  }
}
