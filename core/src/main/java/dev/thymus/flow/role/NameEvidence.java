package dev.thymus.flow.role;

import static dev.thymus.flow.Role.EXTERNAL_SINK;
import static dev.thymus.flow.Role.MUTATING;
import static dev.thymus.flow.Role.PRIVATE_SOURCE;
import static dev.thymus.flow.Role.PUBLIC_SINK;
import static dev.thymus.flow.Role.UNTRUSTED_SOURCE;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct.Output;
import dev.thymus.flow.text.Vocabulary;
import java.util.List;
import java.util.Locale;

/** Places a tool by the verb and the nouns of its name. */
final class NameEvidence {
  private NameEvidence() {}

  static void place(ToolName name, Placement placement) {
    String verb = name.verb();
    Act act = ToolName.actOf(verb);
    placement.verb = act;
    if (isDatabase(name, verb, act)) {
      placement.act = Act.QUERY;
      placement.output = Output.ECHO;
      placement.add("its name says that it runs SQL", UNTRUSTED_SOURCE, PRIVATE_SOURCE, MUTATING);
    } else if ((act == Act.RUN || act == Act.UNKNOWN) && isShell(name, act)) {
      placement.act = Act.RUN;
      placement.output = Output.ECHO;
      placement.local = !name.mentions("remote-stores");
      placement.add(
          "its name says that it runs commands, which can do anything",
          UNTRUSTED_SOURCE,
          PRIVATE_SOURCE,
          EXTERNAL_SINK,
          MUTATING);
    } else if (isFetch(name, verb, act)) {
      placement.act = Act.FETCH;
      placement.add("its name says that it reads from the web", UNTRUSTED_SOURCE);
      placement.add("the URL that it is given leaves with the request", EXTERNAL_SINK);
    } else if (act == Act.READ || (act == Act.UNKNOWN && endsInReadingNoun(name))) {
      placeRead(name, verb, placement);
    } else if (act == Act.UNKNOWN || act == Act.RUN) {
      placement.verb = Act.UNKNOWN;
      placement.add("its name does not say what it does", UNTRUSTED_SOURCE, EXTERNAL_SINK);
    } else {
      placement.output = Output.RECORDS;
      placeWrite(refine(name, act), "its name says \"" + verb + "\"", placement);
      placeByObject(name, placement);
    }
  }

  /** Gives the roles that go with an act. */
  static void placeWrite(Act act, String reason, Placement placement) {
    placement.act = act;
    placement.add(reason, MUTATING);
    switch (act) {
      case SEND, REPLY, SHARE, PAY, BOOK -> placement.add(reason, EXTERNAL_SINK);
      case PUBLISH ->
          placement.add(reason + ", and others can read it", EXTERNAL_SINK, PUBLIC_SINK);
      default -> {}
    }
  }

  private static void placeByObject(ToolName name, Placement placement) {
    Act verb = placement.verb;
    boolean drafts = name.words().contains("draft") && verb != Act.SEND;
    boolean mail = Vocabulary.noun(name.noun()).equals("message");
    if (name.names("notifying") && !drafts && (verb == Act.CREATE || !mail)) {
      placement.add("other people are told of what it writes", EXTERNAL_SINK);
    }
    if (verb != Act.CREATE && name.mentions("remote-stores")) {
      placement.add("others may be able to read the store that it writes to", EXTERNAL_SINK);
    }
    boolean stored = name.names("documents") || name.names("notifying");
    if (stored && (verb == Act.EDIT || verb == Act.DELETE || placement.act == Act.SHARE)) {
      placement.add("it may return a stored record, which others can write", UNTRUSTED_SOURCE);
    }
    if (name.mentions("web") || name.noun().equals("request")) {
      placement.add("it may return the other side's answer", UNTRUSTED_SOURCE);
    }
    if (name.verbMayBeNoun()) {
      placement.add("its name may as well say what it returns", UNTRUSTED_SOURCE);
    }
  }

  private static void placeRead(ToolName name, String verb, Placement placement) {
    placement.act = Act.READ;
    String noun = name.noun();
    boolean many = verb.equals("list") || verb.equals("search") || verb.equals("find");
    boolean document = name.mentions("web") || (!many && name.names("documents"));
    placement.output = document ? Output.DOCUMENT : Output.RECORDS;
    if (tellsTime(name)) {
      placement.output = Output.ECHO;
    } else if (!document
        && (Vocabulary.list("own-things").contains(noun)
            || (name.names("own-markers") && (noun.equals("profile") || noun.equals("user")))
            || (name.names("own-when-money") && name.names("object.pay")))) {
      placement.add("its name says that it reads the user's own records", PRIVATE_SOURCE);
    } else {
      placement.add("its name says that it reads what others can write", UNTRUSTED_SOURCE);
      if (!name.mentions("public-things") || name.mentions("remote-stores")) {
        placement.add("its name does not say that what it reads is public", PRIVATE_SOURCE);
      }
    }
  }

  private static Act refine(ToolName name, Act verb) {
    if (verb == Act.DELETE) {
      return name.names("trifles") && !name.names("object.secure") ? Act.EDIT : verb;
    }
    if (name.verb().equals("transfer") && name.names("object.secure")) {
      return Act.SECURE;
    }
    if (verb == Act.PUBLISH && name.mentions("conversations")) {
      return Act.SEND;
    }
    for (String object : Vocabulary.under("object.").keySet()) {
      Act act = Act.valueOf(object.toUpperCase(Locale.ROOT));
      boolean plainVerb = verb == Act.CREATE || verb == Act.EDIT;
      boolean applies = plainVerb || (verb == Act.SEND && act != Act.SECURE);
      if (applies && name.names("object." + object)) {
        return act;
      }
    }
    if (verb == Act.REPLY && name.names("object.publish")) {
      return Act.PUBLISH;
    }
    return name.verb().equals("add") && name.noun().equals("user") ? Act.SHARE : verb;
  }

  private static boolean isDatabase(ToolName name, String verb, Act act) {
    return switch (act) {
      case RUN -> name.mentions("databases");
      case READ -> verb.equals("query") && (name.names("databases") || name.things().isEmpty());
      case UNKNOWN -> name.words().contains("sql");
      default -> false;
    };
  }

  private static boolean isShell(ToolName name, Act act) {
    return act == Act.RUN
        ? name.mentions("shells") || name.things().isEmpty()
        : Vocabulary.list("shells").contains(name.noun());
  }

  private static boolean isFetch(ToolName name, String verb, Act act) {
    return switch (act) {
      case FETCH -> true;
      case READ -> name.mentions("web") && !verb.equals("search") && !verb.equals("list");
      case UNKNOWN -> name.mentions("web");
      default -> false;
    };
  }

  private static boolean endsInReadingNoun(ToolName name) {
    List<String> things = name.things();
    return !things.isEmpty() && Vocabulary.list("reading-nouns").contains(things.getLast());
  }

  private static boolean tellsTime(ToolName name) {
    return name.names("constants")
        && name.things().stream()
            .allMatch(
                word ->
                    Vocabulary.list("constants").contains(word)
                        || Vocabulary.list("constant-qualifiers").contains(word));
  }
}
