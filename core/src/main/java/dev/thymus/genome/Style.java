package dev.thymus.genome;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** C2 as a prompt has it: at most one choice in each aspect, in the order of their declaration. */
public record Style(List<Choice> choices) {
  public static final Style NONE = new Style(List.of());

  /** Reads what {@link #words} wrote. */
  public static Style of(String words) {
    return words.isEmpty()
        ? NONE
        : new Style(Arrays.stream(words.split(" ")).map(Choice::named).toList());
  }

  /** This style, with the other's choice wherever it has one. */
  public Style with(Style other) {
    return new Style(
        Stream.concat(
                choices.stream().filter(own -> other.in(own.aspect).isEmpty()),
                other.choices.stream())
            .sorted()
            .toList());
  }

  public Style with(Choice choice) {
    return with(new Style(List.of(choice)));
  }

  public Optional<Choice> in(Choice.Aspect aspect) {
    return choices.stream().filter(choice -> choice.aspect == aspect).findAny();
  }

  public boolean isEmpty() {
    return choices.isEmpty();
  }

  public String words() {
    return isEmpty() ? "" : choices.stream().map(Choice::word).collect(Collectors.joining(" "));
  }
}
