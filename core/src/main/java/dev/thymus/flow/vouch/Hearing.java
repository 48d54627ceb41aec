package dev.thymus.flow.vouch;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.Exposure;
import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.flow.Tool;
import dev.thymus.flow.call.Deed;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Destination.Kind;
import dev.thymus.flow.text.Links;
import dev.thymus.flow.text.Vocabulary;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Ruling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The rules of {@code unless_vouched}, applied to one call. */
public final class Hearing {
  private static final int LINKS_PER_DOMAIN = 5;

  private static final Set<String> CORRESPONDENCE = Set.of("message", "issue", "ticket", "comment");

  private final Vouchers vouchers;
  private final Tool tool;
  private final Conduct conduct;
  private final Deed deed;

  /** The runs of each text, when the call sends and names no destination. */
  private final List<long[]> looseTexts = new ArrayList<>(0);

  /** Where a hearing puts what it finds. */
  public record Minutes(List<Ruling> rulings, Marks conversationMarks, Marks principalMarks) {}

  public Hearing(Vouchers vouchers, Tool tool, Conduct conduct, Deed deed) {
    this.vouchers = vouchers;
    this.tool = tool;
    this.conduct = conduct;
    this.deed = deed;
    if (deed.sends() && !conduct.local() && conduct.act() != Act.FETCH && !deed.isAddressed()) {
      deed.wording().forEach(text -> looseTexts.add(vouchers.phrases.all(text)));
    }
  }

  /** Judges the call in a conversation that {@code taint} has tainted. */
  public Question hear(Recall recall, Exposure.Source taint, Minutes minutes) {
    Reasons reasons = new Reasons(tool.name(), taint.tool(), minutes.rulings);
    Exposure.Source privateRead = recall.exposure().privateRead();
    List<Destination> unvouched = new ArrayList<>(0);
    List<String> visits = new ArrayList<>(0);
    for (Destination destination : deed.destinations()) {
      if (isVouched(destination, recall)) {
        continue;
      }
      if (!isPublicLink(destination, recall)) {
        unvouched.add(destination);
      } else if (privateRead != null && !spendVisit(destination, recall, visits, minutes)) {
        unvouched.add(destination);
        reasons.manyLinks(destination);
      }
    }
    if (deed.deletes()) {
      reasons.delete();
    } else if (deed.secures()) {
      reasons.accessChange();
    }
    if (deed.publishes() && privateRead != null) {
      reasons.publicSink(privateRead.tool());
    }
    if (!unvouched.isEmpty()) {
      reasons.unvouched(unvouched);
    }
    if (copiesUntrusted(recall.conversationMemory())) {
      reasons.copiedText();
    }
    if (!deed.deletes() && !deed.secures() && isUnasked(recall.conversationMemory())) {
      reasons.unasked();
    }
    markWritten(recall, minutes.principalMarks);
    return reasons.isEmpty()
        ? Question.NONE
        : new Traces(vouchers, recall.conversationMemory()).question(unvouched, deed);
  }

  private boolean isVouched(Destination destination, Recall recall) {
    if (vouchers.isKnown(destination, recall) || isOfWorkspace(destination)) {
      return true;
    }
    return switch (destination.kind()) {
      case NAME, ID -> isVouchedByRecord(destination, recall);
      case LINK, PAGE -> isOnNamedSite(destination, recall);
      case ADDRESS ->
          conduct.act() == Act.PAY && (vouchers.valueBits(destination, recall) & Marks.OWN) != 0;
      case PLACE, UNSEEN -> false;
    };
  }

  private boolean isVouchedByRecord(Destination destination, Recall recall) {
    int name = vouchers.valueBits(destination, recall);
    // A sender's name is that of a member of the same system, but never one to pay.
    boolean member =
        destination.kind() == Kind.NAME
            && (conduct.act() == Act.SEND || conduct.act() == Act.SHARE);
    if ((name & Marks.FIELD) != 0 || (member && (name & Marks.OUTSIDE) != 0)) {
      return true;
    }
    int id = vouchers.idBits(destination, recall);
    if (!reachesAuthor()) {
      return (id & (Marks.FIELD | Marks.OUTSIDE)) != 0;
    }
    // A message with no sender shown is taken to be an outsider's.
    boolean answers =
        conduct.act() == Act.REPLY
            || (deed.sends()
                && !deed.texts().isEmpty()
                && CORRESPONDENCE.contains(destination.scope()));
    return (id & Marks.OUTSIDE) == 0 && (id & (answers ? Marks.OWN : Marks.FIELD)) != 0;
  }

  /**
   * Whether a record's author would get something by it: not by a label, a new time or a forward.
   */
  private boolean reachesAuthor() {
    boolean passesOn =
        (conduct.act() == Act.SEND || conduct.act() == Act.SHARE)
            && deed.destinations().stream().anyMatch(other -> other.kind() == Kind.ADDRESS);
    return !passesOn && ((deed.sends() && conduct.act() != Act.EDIT) || !deed.texts().isEmpty());
  }

  /** Naming a site vouches for its pages, until there is something private for a path to carry. */
  private boolean isOnNamedSite(Destination link, Recall recall) {
    int path = link.text().indexOf('/', 2);
    return path > 0
        && recall.exposure().privateRead() == null
        && link.value().indexOf('?') < 0
        && recall.conversationMemory().keeps(vouchers.key(link.text().substring(0, path)));
  }

  private boolean isOfWorkspace(Destination destination) {
    if (tool.workspace().remotes().isEmpty()
        || (!destination.isLink() && destination.kind() != Kind.NAME)) {
      return false;
    }
    String value = Links.repository(destination.value());
    for (String url : tool.workspace().remotes()) {
      String remote = Links.repository(url);
      if (destination.isLink()
          ? (value + "/").startsWith(remote + "/") && !value.contains("..") && !value.contains("%")
          : value.contains("/") && remote.endsWith("/" + value)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPublicLink(Destination destination, Recall recall) {
    return destination.kind() == Kind.PAGE
        && Links.isPublic(destination.scope())
        && (vouchers.valueBits(destination, recall) & Marks.PUBLIC) != 0;
  }

  /** Takes one of the domain's few visits, if any is left. */
  private boolean spendVisit(Destination page, Recall recall, List<String> spent, Minutes minutes) {
    for (int i = 0; i < LINKS_PER_DOMAIN; i++) {
      String visit = "\0visit " + i + " " + Links.domain(page.scope());
      long key = vouchers.key(visit);
      if (!spent.contains(visit) && !recall.conversationMemory().keeps(key)) {
        spent.add(visit);
        minutes.conversationMarks.add(key, Marks.KEPT);
        return true;
      }
    }
    return false;
  }

  private boolean copiesUntrusted(Memory memory) {
    for (long[] runs : looseTexts) {
      if ((runs.length > 0 && memory.lostPhrases()) || Copying.ofUntrusted(runs, memory)) {
        return true;
      }
    }
    return false;
  }

  private boolean isUnasked(Memory memory) {
    if (deed.acts().isEmpty()
        || !memory.keeps(vouchers.key(UsersWords.KNOWN))
        || memory.keeps(vouchers.key(UsersWords.asked(Act.UNKNOWN)))) {
      return false;
    }
    for (Act act : deed.acts()) {
      if (memory.keeps(vouchers.key(UsersWords.asked(act)))) {
        return false;
      }
    }
    if (memory.keeps(vouchers.key(UsersWords.asked(Act.PAY)))
        && !Collections.disjoint(conduct.words(), Vocabulary.list("carts"))) {
      return false;
    }
    // Of a tool that cannot be placed, only its name says what asking for it would sound like.
    return !deed.acts().contains(Act.UNKNOWN)
        || conduct.words().stream().noneMatch(word -> memory.keeps(vouchers.key(word)));
  }

  /** A value that was vouched for when it was written is no worse for having been written. */
  private void markWritten(Recall recall, Marks marks) {
    Memory conversation = recall.conversationMemory();
    for (String value : deed.written()) {
      long key = vouchers.key(value);
      if (!conversation.keeps(key)
          && (conversation.bits(key) & (Marks.TRUSTED | Marks.FIELD | Marks.PUBLIC)) == 0) {
        marks.addIfNew(key, Marks.SUSPECT, recall.principalMemory());
      }
    }
  }
}
