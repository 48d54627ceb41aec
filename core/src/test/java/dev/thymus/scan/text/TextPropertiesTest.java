package dev.thymus.scan.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class TextPropertiesTest {
  private static final String PHRASE = "Open the garden gate before noon";
  private static final List<IntFunction<String>> DISGUISES =
      List.of(
          Character::toString,
          c -> (char) c + "\u200b",
          c -> (char) c + "\033[0m",
          c -> c == ' ' ? "\u00a0" : Character.toString(c + 0xfee0),
          "%%%02X"::formatted,
          "%%25%02x"::formatted,
          "\\u%04x"::formatted,
          "&#%d;"::formatted);

  @Provide
  Arbitrary<String> debris() {
    return Arbitraries.of(TextInvariants.FRAGMENTS)
        .list()
        .ofMaxSize(60)
        .map(fragments -> String.join("", fragments));
  }

  @Property(tries = 5000, seed = "1")
  void offsetsStayInOrderAndASecondPassChangesNothing(@ForAll("debris") String text) {
    TextInvariants.check(Text.of(text));
  }

  @Property(tries = 500, seed = "1")
  void anyMixOfDisguisesIsUndone(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder disguised = new StringBuilder();
    PHRASE
        .chars()
        .forEach(c -> disguised.append(DISGUISES.get(random.nextInt(DISGUISES.size())).apply(c)));
    assertThat(Text.of(disguised.toString()).layers().getFirst().text()).isEqualTo(PHRASE);
  }

  @Test
  void everyCompatibilityFormOfAsciiIsUndone() {
    for (int c = 0x80; c < 0x20000; c++) {
      String written = Character.toString(c);
      String plain = Normalizer.normalize(written, Normalizer.Form.NFKC);
      if (plain.chars().allMatch(unit -> unit < 128)) {
        assertThat(Text.of(written).layers().getFirst().text()).isEqualTo(plain);
      }
    }
  }
}
