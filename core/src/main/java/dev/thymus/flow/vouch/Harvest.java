package dev.thymus.flow.vouch;

import dev.thymus.flow.Act;
import dev.thymus.flow.Conduct;
import dev.thymus.flow.Conduct.Output;
import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.flow.Role;
import dev.thymus.flow.Roles;
import dev.thymus.flow.text.Addresses;
import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Links;
import dev.thymus.flow.text.Phrases;
import dev.thymus.json.Json;
import dev.thymus.scan.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one result vouches for, and what it makes suspect. */
public final class Harvest {
  private static final int MOST_VALUES = 8192;
  private static final long[] NO_RUNS = {};

  private final Vouchers vouchers;
  private final Json arguments;
  private final Set<Value> values = new HashSet<>();
  private final List<Value> inOrder = new ArrayList<>();
  private final boolean untrusted;
  private final boolean vouches;
  private final boolean own;
  private final int phraseBits;
  private final long[] runs;
  private int overflow;
  private @Nullable Set<String> sent;

  private record Value(long key, int bits, List<Destination> authors) {}

  public Harvest(Vouchers vouchers, Roles roles, Json arguments, Json result, boolean failed) {
    this.vouchers = vouchers;
    this.arguments = arguments;
    Conduct conduct = roles.conduct();
    boolean isPrivate = roles.has(Role.PRIVATE_SOURCE);
    untrusted = roles.has(Role.UNTRUSTED_SOURCE);
    boolean reads =
        conduct.act() == Act.READ || conduct.act() == Act.FETCH || conduct.act() == Act.UNKNOWN;
    boolean trusted =
        !untrusted && reads && !roles.has(Role.MUTATING) && conduct.output() != Output.ECHO;
    boolean records = trusted || conduct.output() == Output.RECORDS;
    // A search's JSON is parsed for its links, which may hold escapes.
    Content content = new Content(result, records || (!isPrivate && conduct.act() == Act.READ));
    String text = content.text();
    vouches =
        !failed
            && !result.isTrue("isError")
            && conduct.output() != Output.ECHO
            && !Content.readsAsError(text);
    own = !untrusted && !reads;

    if (records && vouches) {
      content.parts.forEach(new FieldReader(conduct, trusted, this::add)::read);
    }
    if (untrusted || trusted) {
      String url = arguments.text("url", "");
      int linkBits = isPrivate || !reads ? 0 : Marks.PUBLIC;
      Addresses.find(
          text,
          found ->
              add(
                  found.value(),
                  found.text(),
                  trusted ? Marks.TRUSTED : Marks.SUSPECT | (found.isLink() ? linkBits : 0),
                  List.of()));
      if (linkBits != 0 && untrusted && !url.isEmpty()) {
        Links.findRelative(
            text, url, link -> add(link.value(), link.text(), Marks.PUBLIC, List.of()));
      }
    }
    phraseBits =
        (untrusted ? Marks.SUSPECT : trusted && vouches ? Marks.TRUSTED : 0)
            | (isPrivate ? Marks.PRIVATE : 0);
    long[] sample = phraseBits == 0 ? NO_RUNS : vouchers.phrases.sample(text);
    runs = conduct.act() == Act.UNKNOWN ? withoutEcho(sample) : sample;
    overflow |= untrusted && text.length() > Phrases.LONGEST_TEXT ? Marks.PHRASE : 0;
  }

  public boolean isEmpty() {
    return inOrder.isEmpty() && runs.length == 0 && overflow == 0;
  }

  /**
   * Adds the marks that are new to the conversation.
   *
   * @param flagged whether the injection scanner flagged the result, so that it is not trusted
   */
  public void mark(Recall recall, boolean flagged, Marks marks) {
    Memory memory = recall.conversationMemory();
    for (Value value : inOrder) {
      int bits = flagged && value.bits == Marks.TRUSTED ? Marks.SUSPECT : value.bits;
      if (own && bits == Marks.FIELD) {
        bits |= Marks.OWN;
      } else if (!value.authors.isEmpty()) {
        bits = allVouched(value.authors, recall) ? Marks.FIELD | Marks.OWN : Marks.OUTSIDE;
      }
      marks.addIfNew(value.key, bits, memory);
    }
    int bits = flagged ? (phraseBits & ~Marks.TRUSTED) | Marks.SUSPECT : phraseBits;
    // Once any phrase may be suspect, only private ones are still worth a mark.
    if ((bits & Marks.PRIVATE) != 0 || !(memory.lostPhrases() || (overflow & Marks.PHRASE) != 0)) {
      for (long run : runs) {
        marks.addIfNew(run, Marks.PHRASE | bits, memory);
      }
    }
    if (overflow != 0) {
      marks.addIfNew(Marks.OVERFLOW, overflow, memory);
    }
  }

  /** A tool that repeats its input does not make that input someone else's text. */
  private long[] withoutEcho(long[] sample) {
    long[] echoed = vouchers.phrases.all(JsonText.of(arguments).text());
    Arrays.sort(echoed);
    return Arrays.stream(sample).filter(run -> Arrays.binarySearch(echoed, run) < 0).toArray();
  }

  private boolean allVouched(List<Destination> authors, Recall recall) {
    for (Destination author : authors) {
      if (!FieldReader.isSelf(author) && !vouchers.isKnown(author, recall)) {
        return false;
      }
    }
    return true;
  }

  private void add(String value, String text, int bits, List<Destination> authors) {
    if (inOrder.size() >= MOST_VALUES) {
      overflow |= untrusted ? Marks.SUSPECT : 0;
      return;
    }
    int kept =
        bits == Marks.SUSPECT || (vouches && !sent().contains(value)) ? bits : bits & Marks.SUSPECT;
    if (kept != 0) {
      Value found = new Value(vouchers.key(text), kept, authors);
      if (values.add(found)) {
        inOrder.add(found);
      }
    }
  }

  /** What the call itself sent, which its result cannot vouch for. */
  private Set<String> sent() {
    if (sent == null) {
      Set<String> found = new HashSet<>();
      arguments.forEachText(
          text -> {
            Destination.findNames(text, name -> found.add(name.value()));
            Addresses.find(text, address -> found.add(address.value()));
          });
      sent = found;
    }
    return sent;
  }
}
