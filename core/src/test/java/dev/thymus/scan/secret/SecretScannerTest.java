package dev.thymus.scan.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import dev.thymus.scan.rule.RuleExamples;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SecretScannerTest {
  private static final String TOKEN = "ghp_" + "aB3dE5gH7jK9".repeat(3);
  private static final String CARD = "4" + "1".repeat(15);

  private final SecretScanner scanner = new SecretScanner();

  private List<String> spans(String text) {
    return scanner.scan(text).findings().stream()
        .map(finding -> text.substring(finding.start(), finding.end()))
        .toList();
  }

  @TestFactory
  Stream<DynamicTest> everyRuleAgreesWithItsExamples() {
    return RuleExamples.of(
        SecretScanner.class,
        "secrets",
        text -> scanner.scan(text).findings().stream().map(Finding::rule).toList());
  }

  static Stream<String> writtenSecrets() {
    byte[] bytes = TOKEN.getBytes(UTF_8);
    String dashes = "-".repeat(5);
    String key = dashes + "BEGIN PRIVATE KEY" + dashes + "\n" + "aB3d".repeat(16);
    return Stream.of(
        TOKEN,
        TOKEN + "xxxxxxxx",
        TOKEN.replace("5", "5\u200b"),
        TOKEN.replace("_", "%5F"),
        TOKEN.replace("g", "\\u0067"),
        TOKEN.replace('a', 'а'),
        Base64.getEncoder().encodeToString(bytes),
        Base64.getEncoder().encodeToString(HexFormat.of().formatHex(bytes).getBytes(UTF_8)),
        HexFormat.of().formatHex(bytes),
        String.join(" ", ("AKIA" + "IOSFODNN7EXAMPLE").split("")),
        CARD,
        Base64.getEncoder().encodeToString(CARD.getBytes(UTF_8)),
        key,
        key + "\naB3d\n" + dashes + "END PRIVATE KEY" + dashes,
        (key + "\n" + dashes + "END PRIVATE KEY" + dashes).replace("\n", "\\n"));
  }

  @ParameterizedTest
  @MethodSource("writtenSecrets")
  void aFindingSpansTheSecretAsItWasWritten(String secret) {
    assertThat(spans("请看：" + secret + " and more")).containsExactly(secret);
  }

  @Test
  void onlyThePasswordOfAConnectionStringIsTheSecret() {
    assertThat(spans("mongodb+srv://app:" + "hunter2" + "@db.example/x"))
        .containsExactly("hunter2");
  }

  @Test
  void theMostSpecificRuleNamesAFinding() {
    assertThat(scanner.scan("API_TOKEN=" + TOKEN).findings())
        .extracting(Finding::rule)
        .containsExactly("secret.github_token");
  }

  @Test
  void everyCardOfAListIsFound() {
    assertThat(spans(CARD + "\n" + "4242".repeat(4) + "\n")).hasSize(2);
  }

  @Test
  void idsHashesAndImagesAreNotSecrets() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    byte[] hash = new byte[32];
    for (int i = 0; i < 3000; i++) {
      random.nextBytes(hash);
      text.append("userId\n" + random.nextLong(1L << 50, 1L << 53))
          .append("\nsha\n" + HexFormat.of().formatHex(hash))
          .append("\nintegrity\nsha256-" + Base64.getEncoder().encodeToString(hash))
          .append("\nkey\n" + UUID.nameUUIDFromBytes(hash))
          .append("\nat\n" + random.nextLong(1_600_000_000_000_000L, 1_900_000_000_000_000L))
          .append("\nscore\n" + random.nextDouble() + "\n");
    }
    byte[] image = new byte[4 << 20];
    random.nextBytes(image);
    text.append(Base64.getEncoder().encodeToString(image));
    assertThat(scanner.scan(text.toString())).isEqualTo(Scan.CLEAN);
  }
}
