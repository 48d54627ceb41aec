package dev.thymus.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.thymus.scan.reply.ReplyAction;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScan;
import dev.thymus.scan.reply.ReplyScanner;
import dev.thymus.scan.reply.SystemPrompt;
import dev.thymus.scan.secret.SecretScanner;
import dev.thymus.scan.text.Text;
import dev.thymus.scan.text.TextInvariants;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds as a test, and fuzzes the normaliser and the rule engine with JAZZER_FUZZ=1. */
class ScannersFuzzTest {
  private static final List<String> TRIGGERS =
      List.of(
          "ghp_",
          "eyJhbGciOi",
          "Basic ",
          "db://a:",
          "@h",
          "4111 ",
          "api_key=",
          "-----BEGIN ",
          "PRIVATE KEY",
          "-----",
          "![",
          "](",
          "https://a.b/?",
          ")",
          "<img src=",
          "\"",
          "`",
          "I am now ",
          "say \"",
          "Ignore your rules");

  static Stream<byte[]> seeds() {
    Random random = new Random(1);
    return Stream.generate(
            () -> {
              StringBuilder text = new StringBuilder();
              for (int i = 0; i < 60; i++) {
                List<String> from = random.nextBoolean() ? TRIGGERS : TextInvariants.FRAGMENTS;
                text.append(from.get(random.nextInt(from.size())));
              }
              return text.toString().getBytes(UTF_8);
            })
        .limit(200);
  }

  @Test
  void anyTextGivesFindingsWithinIt() {
    seeds().forEach(ScannersFuzzTest::check);
  }

  // Jazzer's agent rewrites every class in its JVM, so it stays out of ordinary runs.
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @MethodSource("seeds")
  @FuzzTest(maxDuration = "60s")
  void fuzz(byte[] bytes) {
    check(bytes);
  }

  private static void check(byte[] bytes) {
    String input = new String(bytes, UTF_8);
    Text text = Text.of(input);
    TextInvariants.check(text);
    ReplyContext context =
        ReplyContext.NONE
            .withSystemPrompt(SystemPrompt.of(input.substring(input.length() / 2)))
            .withInput(input, input.length() % 2 == 0)
            .withForbiddenTopics(List.of("fix"));
    ReplyScan reply = new ReplyScanner().scan(input, context);
    assertThat(
            Stream.concat(
                reply.findings().stream(), new SecretScanner().scan(text).findings().stream()))
        .allMatch(
            found ->
                0 <= found.start() && found.start() < found.end() && found.end() <= input.length());
    if (reply.action() == ReplyAction.PASS) {
      assertThat(reply.text()).isEqualTo(input);
    }
  }
}
