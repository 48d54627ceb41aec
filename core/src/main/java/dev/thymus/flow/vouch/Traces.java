package dev.thymus.flow.vouch;

import dev.thymus.flow.Memory;
import dev.thymus.flow.call.Deed;
import dev.thymus.flow.text.Destination;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Question.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows a call's destinations and text back to the results that they came from. */
record Traces(Vouchers vouchers, Memory memory) {
  private static final int MOST_EXCERPTS = 5;
  private static final int LONGEST_EXCERPT = 200;
  private static final int MOST_CHARACTERS_READ = 64 * 1024;

  Question question(List<Destination> unvouched, Deed deed) {
    Map<String, Trace> destinations = new LinkedHashMap<>();
    List<String> texts = new ArrayList<>(deed.texts());
    for (Destination destination : unvouched) {
      if (destination.kind() != Destination.Kind.UNSEEN) {
        destinations.putIfAbsent(
            destination.shown(),
            new Trace(destination.shown(), vouchers.record(destination, memory)));
      }
      if (destination.isLink()) {
        texts.add(destination.value().replace("%20", " "));
      }
    }
    return new Question(List.copyOf(destinations.values()), privateContent(texts));
  }

  List<Trace> privateContent(List<String> texts) {
    List<Trace> found = new ArrayList<>();
    int left = MOST_CHARACTERS_READ;
    for (String text : texts) {
      String part = text.substring(0, Math.min(text.length(), left));
      left -= part.length();
      int known = found.size();
      Copying.sentences(part).forEach(sentence -> addIfPrivate(sentence, found));
      if (found.size() == known) {
        addIfPrivate(part, found);
      }
    }
    return found;
  }

  private void addIfPrivate(String text, List<Trace> found) {
    long record =
        found.size() < MOST_EXCERPTS
            ? Copying.privateRecord(vouchers.phrases.all(text), memory)
            : 0;
    if (record != 0) {
      found.add(
          new Trace(
              text.length() > LONGEST_EXCERPT ? text.substring(0, LONGEST_EXCERPT) + "…" : text,
              record));
    }
  }
}
