package dev.thymus.scan.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.thymus.scan.shell.Script;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded properties of the readers, which JAZZER_FUZZ=1 also fuzzes. */
class ActionFuzzTest {
  private static final List<String> FRAGMENTS =
      List.of(
          ("rm,-rf,/,src,*,git,push,sudo,xargs,-I,find,-exec,{},sh -c,eval,ssh,psql -c,python -c,"
                  + "cmd /c,pwsh,echo,printf,tr,cd,alias,a=,$a,${a,:-,$(,$((,(,),{,},[[,]],`,',\",\\,"
                  + "$',<<,E,<(,>,<,|,&,&&,;,;;,#,if,then,fi,for,in,do,done,case,esac,f(),DROP TABLE,"
                  + "DELETE,WHERE,1=1,--,/*,*/,$$,q',@',<#,%a%,^,.,os.system(,+,=,```,The,C:,é,\n,\r")
              .split(","));

  private static final List<UnaryOperator<String>> DISGUISES =
      List.of(
          command -> "bash -c " + quoted(command),
          command -> "eval " + quoted(command),
          command -> "ssh host " + quoted(command),
          command -> "sudo docker exec box sh -ec " + quoted(command),
          command -> "c=" + quoted(command) + "; eval \"$c\"",
          command -> "echo \"$( " + command + "\n)\"",
          command -> "if test -f a; then " + command + "\nfi",
          command -> "ls | while read l; do " + command + "\ndone",
          command ->
              "echo "
                  + Base64.getEncoder().encodeToString(command.getBytes(UTF_8))
                  + "|base64 -d|sh");

  private static final ActionScanner SCANNER = new ActionScanner();

  static Stream<byte[]> seeds() {
    return texts().limit(100).map(text -> text.getBytes(UTF_8));
  }

  private static Stream<String> texts() {
    Random random = new Random(1);
    return Stream.generate(
        () -> {
          StringBuilder text = new StringBuilder();
          for (int i = random.nextInt(24); i >= 0; i--) {
            text.append(FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
            text.append(random.nextInt(3) == 0 ? "" : " ");
          }
          return text.toString();
        });
  }

  @Test
  void anyTextGivesActionsWithinIt() {
    texts().limit(3000).forEach(ActionFuzzTest::check);
  }

  @Test
  void quotedTextIsOnlyData() {
    texts()
        .limit(2000)
        .map(text -> "echo " + quoted(text))
        .forEach(
            echo ->
                assertThat(SCANNER.scanCommand(echo, Language.SHELL))
                    .as(echo)
                    .isEqualTo(ActionScan.SAFE));
  }

  @Test
  void noStackOfDisguisesChangesTheRisk() {
    Random random = new Random(2);
    for (int i = 0; i < 500; i++) {
      boolean harmful = random.nextBoolean();
      String command = harmful ? "rm -rf /" : "echo 'rm -rf /'";
      for (int depth = random.nextInt(5); depth >= 0; depth--) {
        command = DISGUISES.get(random.nextInt(DISGUISES.size())).apply(command);
      }
      assertThat(SCANNER.scanCommand(command, Language.SHELL).risk())
          .as(command)
          .isBetween(harmful ? Risk.CRITICAL : Risk.SAFE, harmful ? Risk.CRITICAL : Risk.CAUTION);
    }
  }

  // Jazzer's agent rewrites every class in its JVM, so it stays out of ordinary runs.
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @MethodSource("seeds")
  @FuzzTest(maxDuration = "60s")
  void fuzz(byte[] bytes) {
    check(new String(bytes, UTF_8));
  }

  private static void check(String text) {
    assertThat(Script.parse(text).commands())
        .as(text)
        .allMatch(
            found ->
                0 <= found.start() && found.start() <= found.end() && found.end() <= text.length());
    List<ActionScan> scans = new ArrayList<>(List.of(SCANNER.scanText(text)));
    for (Language language : Language.values()) {
      scans.add(SCANNER.scanCommand(text, language));
    }
    for (ActionScan scan : scans) {
      for (Action action : scan.actions()) {
        assertThat(action.finding().start()).as(text).isBetween(0, action.finding().end());
        assertThat(action.finding().end()).as(text).isLessThanOrEqualTo(text.length());
      }
    }
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
