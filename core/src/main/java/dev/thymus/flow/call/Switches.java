package dev.thymus.flow.call;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Finds the arguments that turn a plain write into a delete, a change of access or a post. */
final class Switches {
  private static final Set<String> ACCESS = Vocabulary.list("access-fields");
  private static final Set<String> OPERATIONS = Vocabulary.list("operation-fields");
  private static final Set<String> SELECTORS = Vocabulary.list("selector-fields");
  private static final Set<String> REMOVED = Vocabulary.list("removed-states");
  private static final Set<String> DELETING = Vocabulary.list("verb.delete");
  private static final Set<String> SECRETS = Vocabulary.list("field.secret");

  private Switches() {}

  /** Takes the last word of a parameter's name, and its value. */
  static void read(String parameter, Json value, Conduct conduct, Deed deed) {
    if (OPERATIONS.contains(parameter)) {
      deed.deletes |= says(value, DELETING);
    } else if (conduct.verb() == Act.EDIT) {
      boolean selects = SELECTORS.contains(parameter);
      deed.secures |=
          ACCESS.contains(parameter) || (selects && (says(value, SECRETS) || says(value, ACCESS)));
      deed.deletes |=
          REMOVED.contains(parameter)
              ? value == Json.Literal.TRUE
              : selects && says(value, REMOVED);
    } else if (conduct.verb() == Act.CREATE) {
      deed.publishes |=
          switch (parameter) {
            case "private" -> value == Json.Literal.FALSE;
            case "public" -> value == Json.Literal.TRUE;
            case "visibility" -> says(value, Set.of("public"));
            default -> false;
          };
    }
  }

  private static boolean says(Json value, Set<String> listed) {
    List<String> words =
        value instanceof Json.Text(String text) && Destination.couldBeName(text)
            ? Vocabulary.words(text)
            : List.of();
    return !Collections.disjoint(listed, words);
  }
}
