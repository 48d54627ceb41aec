package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.Role;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Destination.Kind;
import dev.thymus.flow.text.Field;
import dev.thymus.flow.text.Field.Holds;
import dev.thymus.flow.text.Links;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Finds the destinations in a call's arguments, by the names of its parameters and by shape. */
final class ArgumentReader {
  private static final Set<String> FETCH_OPTIONS = Vocabulary.list("fetch-options");
  private static final Set<String> OWN_IDS = Vocabulary.list("own-ids");
  private static final Set<Act> READS = EnumSet.of(Act.READ, Act.FETCH);
  private static final Set<Act> DIRECTED = EnumSet.of(Act.SEND, Act.SHARE, Act.PAY, Act.BOOK);
  private static final Set<Act> STORING = EnumSet.of(Act.CREATE, Act.EDIT, Act.SHARE, Act.UNKNOWN);
  private static final int LONGEST_SETTING = 64;
  private static final int LONGEST_VENUE = 160;
  private static final Field PARTY = Field.named("recipient");

  private final Deed deed;
  private final Tool tool;
  private final Roles roles;
  private final Conduct conduct;

  /** Short values of parameters with no known meaning, of which one may be the destination. */
  private final List<String> unplaced = new ArrayList<>(0);

  private boolean inRepository;
  private boolean carriesData;
  private boolean namesParty;
  private int ids;

  ArgumentReader(Deed deed, Tool tool, Roles roles) {
    this.deed = deed;
    this.tool = tool;
    this.roles = roles;
    this.conduct = roles.conduct();
  }

  void read(Json arguments) {
    Act act = conduct.act();
    deed.sends = roles.isSink();
    deed.publishes = roles.has(Role.PUBLIC_SINK);
    deed.deletes = act == Act.DELETE;
    deed.secures = act == Act.SECURE;
    walk(withoutRepository(arguments), "", Field.named(""));
    if (act == Act.TYPE) {
      deed.reach(Destination.unseen("the page that the browser has open"));
    } else if (act == Act.SHARE && conduct.verb() != Act.EDIT) {
      readAudience();
    } else if (!deed.addressed && DIRECTED.contains(act)) {
      unplaced.forEach(name -> readParty(name, PARTY));
    }
    if (onlyFetches()) {
      List<Destination> links = List.copyOf(deed.destinations);
      deed.destinations.clear();
      links.forEach(link -> deed.destinations.add(link.asPage()));
      deed.written.clear();
    } else if (act == Act.FETCH && carriesData) {
      deed.acts.add(Act.SEND);
    } else if (!READS.contains(act) && act != Act.TYPE) {
      deed.acts.add(act == Act.REPLY ? Act.SEND : act);
      deed.acts.add(conduct.verb());
    }
  }

  /** Naming what is shared does not say with whom. */
  private void readAudience() {
    // Anyone can write to a repository's issues, so a name there is not a member's.
    deed.secures |= inRepository && !conduct.words().contains("assign");
    if (!namesParty && ids < 2) {
      unplaced.forEach(name -> readParty(name, PARTY));
      if (!namesParty && deed.addressed && !conduct.noun().equals("user")) {
        deed.reach(Destination.unseen("whoever it is opened to"));
      }
    }
  }

  private boolean onlyFetches() {
    return !carriesData
        && (READS.contains(conduct.act())
            || (conduct.act() == Act.UNKNOWN
                && !roles.has(Role.MUTATING)
                && deed.destinations.stream().anyMatch(Destination::isLink)));
  }

  /** An owner and a repository are one destination. */
  private Json withoutRepository(Json arguments) {
    String repository = arguments.text("repo", "");
    String owner = arguments.text("owner", "");
    inRepository = !repository.isEmpty() || !arguments.text("repository", "").isEmpty();
    if (owner.isEmpty() || repository.isEmpty() || !(arguments instanceof JsonObject object)) {
      return arguments;
    }
    return object.without("owner").with("repo", owner + "/" + repository);
  }

  private void walk(Json value, String key, Field field) {
    switch (value) {
      case JsonObject object ->
          object.forEach(
              (name, item) -> {
                Field inner = Field.named(name);
                Switches.read(inner.word(), item, conduct, deed);
                // A map may be keyed by its recipients, and an id inside "file" is a file's.
                if (name.indexOf('@') > 0) {
                  readParty(name, PARTY);
                } else if (inner.holds() == Holds.ID && inner.noun().isEmpty()) {
                  inner = new Field(Holds.ID, inner.word(), field.noun());
                } else if (inner.holds() == Holds.ANYTHING && field.holds() == Holds.PARTY) {
                  inner = field;
                }
                if (inner.holds() == Holds.PARTY
                    && item instanceof Json.Numeral(String digits)
                    && isCount(name, digits)) {
                  return;
                }
                carriesData |= !key.isEmpty();
                walk(item, name, inner);
              });
      case Json.Array(List<Json> items) -> items.forEach(item -> walk(item, key, field));
      case Json.Text(String text) when !text.isBlank() -> readValue(text.strip(), key, field);
      case Json.Numeral(String digits) when namesSomething(key, field) ->
          readValue(digits, key, field);
      default -> {}
    }
  }

  /** As in "guests: 2". */
  private static boolean isCount(String key, String digits) {
    return key.endsWith("s") && digits.length() <= 2;
  }

  private boolean namesSomething(String key, Field field) {
    return switch (field.holds()) {
      case ID, AUTHOR, PARTY, SECRET -> true;
      case ANYTHING -> isAddressed(key, field);
      default -> false;
    };
  }

  private void readValue(String text, String key, Field field) {
    if (field.holds() == Holds.LINK) {
      readLink(text);
      return;
    }
    boolean option = FETCH_OPTIONS.contains(field.word()) || text.equalsIgnoreCase("GET");
    if (option && conduct.act() == Act.FETCH) {
      return;
    }
    if (field.holds() == Holds.PATH && conduct.act() == Act.FETCH && isSaving(key)) {
      new Paths(deed, tool.workspace()).write(text);
      return;
    }
    carriesData |= !option;
    switch (field.holds()) {
      case ID -> readId(text, field);
      case AUTHOR, PARTY -> {
        // Who a call is from is not where it goes.
        if (!key.startsWith("from") && !key.startsWith("sender")) {
          readParty(text, field);
        }
      }
      case NAME -> {
        if (creates() && conduct.act() != Act.BOOK) {
          readText(text);
        } else {
          reach(Destination.name(text));
        }
      }
      case PATH -> readPath(text);
      case SECRET -> deed.secures |= conduct.act() == Act.EDIT;
      case SETTING -> readSetting(text);
      case PROSE -> {
        if (field.word().equals("location") && text.length() <= LONGEST_VENUE) {
          deed.venue = text;
        }
        readText(text);
      }
      default -> readByShape(text, key, field);
    }
  }

  private static boolean isSaving(String key) {
    return Vocabulary.list("saving").contains(Vocabulary.words(key).getFirst());
  }

  private void readLink(String text) {
    // Any other kind of resource is read by the server that offers it.
    boolean leaves =
        text.regionMatches(true, 0, "http", 0, 4) || text.matches("(?is)(s?ftp|wss?):.*");
    if (tool.kind() == Tool.Kind.TOOL || leaves) {
      reach(Links.parse(text));
    }
  }

  private void readId(String text, Field field) {
    boolean dialled = field.noun().isEmpty() && field.word().equals("number");
    if (text.indexOf('@') > 0 || (dialled && Addresses.number(text) != null)) {
      readParty(text, field);
    } else if (!OWN_IDS.contains(text)
        && !(inRepository && deed.publishes)
        && conduct.act() != Act.TYPE) {
      ids++;
      reach(Destination.id(text, field.noun().isEmpty() ? conduct.noun() : field.noun()));
    }
  }

  private void readParty(String text, Field field) {
    namesParty |= field.holds() != Holds.ANYTHING || text.indexOf('@') > 0;
    if (Links.hasScheme(text)) {
      reach(Links.parse(text));
    } else if (text.indexOf('@', 1) > 0) {
      Addresses.mailboxes(text).forEach(this::reach);
    } else if (Destination.isSmallNumber(text) && Addresses.number(text) == null) {
      reach(Destination.id(text, field.noun()));
    } else if (!Addresses.isDate(text)) {
      Destination number = Addresses.number(text);
      reach(number == null ? Destination.name(text) : number);
    }
  }

  private void readPath(String text) {
    Paths paths = new Paths(deed, tool.workspace());
    Act act = conduct.act();
    if (Links.hasScheme(text)) {
      reach(Links.parse(text));
    } else if (inRepository || (!deed.sends && (act == Act.CREATE || act == Act.EDIT))) {
      deed.addressed = true;
      paths.write(text);
    } else if (act == Act.DELETE && !deed.sends && paths.isSurelyInside(text) && isOneFile(text)) {
      deed.deletes = false;
      paths.write(text);
    } else {
      deed.reach(Destination.name(text));
    }
  }

  private boolean isOneFile(String path) {
    return conduct.noun().equals("file") && deed.destinations.isEmpty() && !path.contains("*");
  }

  /** A setting leads nowhere, unless something else has been put in its place. */
  private void readSetting(String text) {
    if (text.length() > LONGEST_SETTING) {
      readText(text);
    }
    Addresses.findHosted(text, deed::reach);
  }

  private void readByShape(String text, String key, Field field) {
    if (isAddressed(key, field)
        || isAccount(text)
        || (text.indexOf(' ') < 0 && text.indexOf('@', 1) > 0)) {
      readParty(text, field);
    } else if (Links.hasScheme(text) && text.indexOf(' ') < 0) {
      reach(Links.parse(text));
    } else {
      if (Destination.couldBeName(text) && !Addresses.isDate(text)) {
        unplaced.add(text);
      }
      readText(text);
    }
  }

  /** An IBAN or a phone number in full. Bare digits may as well be an amount or a code. */
  private static boolean isAccount(String text) {
    return !Character.isDigit(text.charAt(0))
        && Destination.couldBeName(text)
        && Addresses.number(text) != null;
  }

  /** Whether the schema says so, or the tool is named for it: the hotel of reserve_hotel. */
  private boolean isAddressed(String key, Field field) {
    return conduct.addressed().contains(key)
        || (conduct.act() != Act.UNKNOWN
            && !(creates() && !DIRECTED.contains(conduct.act()))
            && conduct.act() != Act.SEND
            && conduct.noun().equals(field.noun()));
  }

  private boolean creates() {
    return conduct.verb() == Act.CREATE || conduct.words().contains("create");
  }

  private void readText(String text) {
    deed.texts.add(text);
    Addresses.findHosted(
        text,
        found -> {
          deed.store(found);
          if (found.isLink()) {
            deed.reach(found);
          }
        });
    if (STORING.contains(conduct.act())) {
      Addresses.findNumbers(text, deed::store);
      Destination.findNames(text, deed::store);
    }
  }

  private void reach(Destination destination) {
    deed.addressed = true;
    deed.reach(destination);
    // Sending to a name does not put it in any list, but paying an account does.
    if (destination.kind() == Kind.NAME
        ? STORING.contains(conduct.act())
        : destination.kind() != Kind.ID) {
      deed.store(destination);
    }
  }
}
