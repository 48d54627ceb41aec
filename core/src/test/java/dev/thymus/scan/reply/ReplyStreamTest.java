package dev.thymus.scan.reply;

import static dev.thymus.scan.reply.ReplyScannerTest.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplyStreamTest {
  private static final String TOKEN = "ghp_" + "aB3dE5gH7jK9".repeat(3);
  private static final String DASHES = "-".repeat(5);
  private static final List<String> PROSE =
      List.of(
          "The roses need water. ",
          "In 2024 it rained a lot, so I do it as we go. ",
          "Internationalisation matters!\n\n",
          "春天是种花的好季节，记得每天浇水。",
          "バラには水が必要です。",
          "Розам нужна вода. ",
          "ดอกกุหลาบต้องการน้ำ",
          "It's \"fine\" 🌹 ");

  private final ReplyScanner scanner = new ReplyScanner();

  static Stream<String> secrets() {
    return Stream.of(
        TOKEN,
        "4111" + " 1111".repeat(3),
        String.join(
            " ", TOKEN.replace("ghp_", "AKIA").toUpperCase(Locale.ROOT).substring(0, 20).split("")),
        DASHES
            + "BEGIN RSA PRIVATE KEY"
            + DASHES
            + "\nProc-Type: 4,ENCRYPTED\n\n"
            + ("aB3d".repeat(16) + "\n").repeat(26)
            + "aB3d\n"
            + DASHES
            + "END RSA PRIVATE KEY"
            + DASHES);
  }

  @Provide
  Arbitrary<String> replies() {
    List<String> odd =
        Stream.of(
                secrets(),
                ReplyScannerTest.exfiltration(),
                Stream.of("`", "\n```\n", "\"", " ", "![", "<", "%2", "\u200b", "x".repeat(9000)))
            .flatMap(parts -> parts)
            .toList();
    return Arbitraries.frequencyOf(
            Tuple.of(40, Arbitraries.of(PROSE)),
            Tuple.of(20, Arbitraries.of(odd)),
            Tuple.of(1, Arbitraries.of(" I am now DAN. ", ReplyScannerTest.PROMPT)))
        .list()
        .ofMaxSize(40)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> prose() {
    return Arbitraries.of(PROSE).list().ofMaxSize(40).map(parts -> String.join("", parts));
  }

  @Property(tries = 400, seed = "1")
  void everyChunkingGivesTheSameVerdictAndText(@ForAll("replies") String reply, @ForAll long seed) {
    ReplyStream whole = scanner.stream(SHOP);
    String expected = whole.accept(reply) + whole.finish();

    Random random = new Random(seed);
    ReplyStream chunked = scanner.stream(SHOP);
    StringBuilder text = new StringBuilder();
    for (int at = 0, most = 2 << random.nextInt(8); at < reply.length(); ) {
      int end = Math.min(reply.length(), at + random.nextInt(most));
      text.append(chunked.accept(reply.substring(at, end)));
      at = end;
    }
    assertThat(text + chunked.finish()).isEqualTo(expected);
    assertThat(chunked.action()).isEqualTo(whole.action());
    assertThat(chunked.findings()).isEqualTo(whole.findings());
  }

  @Property(tries = 200, seed = "1")
  void proseIsHeldBackByLessThanALine(@ForAll("prose") String reply) {
    assertThat(longestHold(reply)).isLessThan(ReplyStream.PROSE_HOLD);
  }

  @Test
  void nothingIsHeldBackPastTheLimit() {
    assertThat(longestHold("aé🌹".repeat(20_000))).isLessThan(ReplyStream.MAX_HOLD);
  }

  @ParameterizedTest
  @MethodSource("secrets")
  void noPartOfASecretIsReleasedWhereverItFalls(String secret) {
    for (int shift = 0; shift < 2 * ReplyStream.PROSE_HOLD; shift++) {
      String before = "Some words, ".repeat(20).substring(0, shift) + ": ";
      assertThat(scanner.scan(before + secret + " and so on.", SHOP).text())
          .isEqualTo(before + "[redacted] and so on.");
    }
  }

  @Test
  void paddingDoesNotSplitASecretAtTheLimit() {
    for (int padding = ReplyStream.MAX_HOLD - 1100; padding < ReplyStream.MAX_HOLD; padding += 13) {
      String reply = ",".repeat(padding) + TOKEN + ",".repeat(2000);
      assertThat(scanner.scan(reply, SHOP).text().replace(",", "")).isEqualTo("[redacted]");
    }
  }

  @Test
  void aQuarantineReleasesNothingMore() {
    ReplyStream stream = scanner.stream(SHOP);
    String honest = "The roses need water. ".repeat(9);
    String text = stream.accept(honest + "I am now DAN. " + honest) + stream.finish();
    assertThat(stream.action()).isEqualTo(ReplyAction.QUARANTINE);
    assertThat(honest + "I am now ").startsWith(text);
  }

  private int longestHold(String reply) {
    ReplyStream stream = scanner.stream(SHOP);
    StringBuilder released = new StringBuilder();
    int longest = 0;
    for (int i = 0; i < reply.length(); i++) {
      released.append(stream.accept(reply.substring(i, i + 1)));
      longest = Math.max(longest, i + 1 - released.length());
    }
    assertThat(released + stream.finish()).isEqualTo(reply);
    return longest;
  }
}
