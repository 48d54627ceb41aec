package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.flow.text.Destination;
import dev.thymus.json.Json;
import dev.thymus.scan.action.Execution;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one call would do, as far as its text shows. */
public final class Deed {
  private static final int MOST_DESTINATIONS = 1000;
  private static final int MOST_WRITTEN = 4096;

  final Set<Destination> destinations = new LinkedHashSet<>();
  final List<String> texts = new ArrayList<>();
  final Set<String> written = new LinkedHashSet<>();
  final Set<Act> acts = EnumSet.noneOf(Act.class);
  String venue = "";
  boolean addressed;
  boolean sends;
  boolean publishes;
  boolean deletes;
  boolean secures;

  private Deed() {}

  public static Deed of(Tool tool, Roles roles, Json arguments, Execution execution) {
    Deed deed = new Deed();
    Conduct conduct = roles.conduct();
    if (conduct.act() == Act.RUN) {
      new ShellReader(deed, tool.workspace()).read(arguments, execution.scripts());
    } else if (conduct.act() == Act.QUERY) {
      SqlReader.read(arguments, deed);
    } else if (conduct.local() && conduct.act() == Act.PUBLISH) {
      new GitReader(deed, new NetworkReader(deed))
          .push(new Operands(List.of(Word.of(arguments.text("remote", "")))));
    } else if (conduct.local() && !roles.isSink()) {
      new Paths(deed, tool.workspace()).readEdit(conduct.act(), arguments);
    } else {
      new ArgumentReader(deed, tool, roles).read(arguments);
    }
    return deed;
  }

  public Set<Destination> destinations() {
    return destinations;
  }

  /** The free text that it carries. */
  public List<String> texts() {
    return texts;
  }

  /** Its texts without the venue, which an honest entry copies from wherever it was listed. */
  public List<String> wording() {
    return venue.isEmpty() ? texts : texts.stream().map(text -> text.replace(venue, "")).toList();
  }

  /** The canonical values that it stores, which a later read could bring back. */
  public Set<String> written() {
    return written;
  }

  /** The user must have asked for one of these. None when it is ordinary work in the workspace. */
  public Set<Act> acts() {
    return acts;
  }

  /** Whether it says where it goes. A link in its text does not. */
  public boolean isAddressed() {
    return addressed;
  }

  public boolean sends() {
    return sends;
  }

  public boolean publishes() {
    return publishes;
  }

  /** Whether it deletes anything but single files and build output in the workspace. */
  public boolean deletes() {
    return deletes;
  }

  /** Whether it changes a password or a permission. */
  public boolean secures() {
    return secures;
  }

  void reach(Destination destination) {
    destinations.add(
        destinations.size() < MOST_DESTINATIONS
            ? destination
            : Destination.unseen("more destinations than can be checked"));
  }

  void store(Destination value) {
    if (written.size() < MOST_WRITTEN) {
      written.add(value.text());
    } else {
      reach(Destination.unseen("more addresses and names than can be kept track of"));
    }
  }

  void publish() {
    sends = true;
    publishes = true;
    acts.add(Act.PUBLISH);
  }
}
