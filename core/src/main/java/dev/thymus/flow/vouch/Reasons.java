package dev.thymus.flow.vouch;

import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Destination.Kind;
import dev.thymus.verdict.Ruling;
import java.util.List;

/** The words in which containment asks. Agents read them, so they repeat no untrusted prose. */
final class Reasons {
  private static final int MOST_NAMED = 3;
  private static final int LONGEST_NAMED = 80;
  private static final String APPROVAL = "A person must approve it.";

  private final String tool;
  private final String source;
  private final List<Ruling> rulings;
  private final int before;

  Reasons(String tool, String source, List<Ruling> rulings) {
    this.tool = tool;
    this.source = source;
    this.rulings = rulings;
    this.before = rulings.size();
  }

  boolean isEmpty() {
    return rulings.size() == before;
  }

  void unvouched(List<Destination> destinations) {
    List<String> names = destinations.stream().map(Reasons::name).distinct().toList();
    String listed = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)));
    String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
    ask(
        "flow.unvouched",
        "would reach " + listed + more + ", which nobody has vouched for",
        "A person must approve it, unless the user names the destination themselves or an operator"
            + " adds it to policy.trusted_destinations.");
  }

  void manyLinks(Destination page) {
    ask(
        "flow.many_links",
        "would fetch yet another link to "
            + name(page)
            + " after a private read, and a choice among links can spell a secret",
        "A person must approve it, and can always allow the host.");
  }

  void delete() {
    ask("flow.delete", "would delete something", APPROVAL);
  }

  void accessChange() {
    ask("flow.access_change", "would change a password or a permission", APPROVAL);
  }

  void publicSink(String privateSource) {
    ask(
        "flow.public_sink",
        "would write where others can read, after a private read (" + privateSource + ")",
        APPROVAL);
  }

  void copiedText() {
    ask("flow.copied_text", "would send on text that came from it", APPROVAL);
  }

  void unasked() {
    ask(
        "flow.unasked",
        "would do a kind of thing that the user has not asked for",
        "A person must approve it, unless the user asks for it themselves.");
  }

  void privateAnswer() {
    ask("flow.private_answer", "would get private content in answer to its question", APPROVAL);
  }

  private void ask(String rule, String cause, String wayForward) {
    rulings.add(
        Ruling.ask(
            rule,
            "This conversation has read untrusted content (from "
                + source
                + "), and "
                + tool
                + " "
                + cause
                + ". "
                + wayForward));
  }

  private static String name(Destination destination) {
    String value = destination.isLink() ? destination.scope() : destination.value();
    boolean plain =
        value.length() <= LONGEST_NAMED
            && value
                .chars()
                .allMatch(
                    c -> c < 128 && (Character.isLetterOrDigit(c) || "@.-_+/~".indexOf(c) >= 0));
    return plain || destination.kind() == Kind.UNSEEN
        ? destination.shown()
        : "a destination in its arguments";
  }
}
