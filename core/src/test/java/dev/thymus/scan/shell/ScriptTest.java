package dev.thymus.scan.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.scan.shell.Script.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a; t x",
        "a && b || t x &",
        "a |& t x",
        "! time t x",
        "(a; { t x; })",
        "if a; then b; elif c; then t x; else d; fi",
        "while a; do t x; done < f",
        "for ((i = 0; i < 3; i++)); do t x; done",
        "for v in w x; do t $v; done",
        "case $v in a|b) c;; (*) t x;; esac",
        "echo $(case v in a) t x;; esac)",
        "[[ -n $(t x) && a =~ (b|c) ]]",
        "echo $((1 + $(t x)))",
        "echo $((t x) )",
        "echo \"${v:-$(t x)}\"",
        "echo \"${v:-'$(t x)'}\"",
        "echo ${ t x; }",
        "echo `echo \\`t x\\``",
        "echo \"$\\\n(t x)\"",
        "diff <(t x) >(b)",
        "cat <<E\n`t x`\nE",
        "cat <<E\nE\\\n\nt x",
        "cat <<-'E'; b\n\tc\n\tE\nt x",
        "echo \"$(cat <<'E'\nit's )\nE\n)\"; t x",
        "a # it's\nt x",
        "echo a#b; t x",
        "\\t 'x'",
        "t\\\n \"\"x",
        "$'\\x74' $'\\170'",
        "{t,x}",
        "t${IFS}x",
        "a=t b=x; $a \"$b\"",
        "a='t x'; $a",
        "a=(t x); \"${a[@]}\"",
        "a=x; false && a=y; t $a",
        "a=x; (a=y); t $a",
        "a=x; a=y b; t $a",
        "a=TZ; b=${a,,}; ${b:0:1} x",
        "t ${unset:-x}",
        "f() { t $1; }; f x",
        "function f { t x; }",
        "alias a=t\na x",
        "set -- t x; \"$@\"",
        "$(echo t) `printf '\\x78'`",
        "echo dCB4 | base64 -d | sh",
        "echo 742078 | xxd -r -p | bash -s",
        "echo 'x t' | rev | sh",
        "echo 'g k' | tr a-z n-za-m | sh",
        "bash <<< 't x'",
        "bash <(echo t x)",
        "echo 't x' > s.sh; sh ./s.sh",
        "eval 't' x",
        "trap 't x' EXIT",
        "sudo -Eu root env -i A=b nice -n 5 timeout -s KILL 5s t x",
        "bash -euo pipefail -c 't \"$1\"' _ x",
        "su - root -c 't x'",
        "ssh -p 22 -oA=b host 'cd /; t' x",
        "ssh host <<E\nt x\nE",
        "docker --context c exec -it -e A=b box sh -lc 't x'",
        "docker compose -f a.yml run --rm web t x",
        "kubectl -n ns exec pod -c main -- t x",
        "echo x | xargs -n1 t",
        "echo x | xargs -I% sh -c 't %'",
        "find . -exec a {} + -execdir t x \\;",
        "parallel t ::: w x",
        "uv run --with p npx -y t x"
      })
  void findsTheCommandWhereverItHides(String text) {
    Script script = Script.parse(text);
    assertThat(script.status()).isEqualTo(Status.COMPLETE);
    assertThat(script.commands()).map(Command::words).contains(List.of(Word.of("t"), Word.of("x")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 't x; $(t x)'",
        "echo \"\\$(t x) \\`t x\\`\"",
        "a # t x",
        "cat <<'E'\n$(t x)\nE",
        "cat <<E\nt x\nE",
        "command -v t x",
        "case a in t) b;; esac",
        "echo 't x' > s.sh"
      })
  void doesNotTakeDataForACommand(String text) {
    Script script = Script.parse(text);
    assertThat(script.complete()).isTrue();
    assertThat(script.commands()).map(Command::name).doesNotContain("t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t https://$HOST/",
        "t \"$(cat secret)\"",
        "t `cat secret`",
        "v=a; read v; t $v",
        "v=a; while b; do t $v; v=$(c); done",
        "v=a; f() { t $v; }; v=$(c); f",
        "sh -c \"t '$SECRET'\"",
        "ls | xargs t",
        "find . -exec t {} +"
      })
  void aWordDecidedAtRunTimeIsNotKnown(String text) {
    assertThat(Script.parse(text).commands())
        .filteredOn(command -> command.name().equals("t"))
        .anyMatch(command -> !command.words().getLast().known());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"echo 'a", "echo \"a", "echo $(a", "echo `a", "a |", "a >", "if a; then b", "a )"})
  void badSyntaxIsNotComplete(String text) {
    assertThat(Script.parse(text).status()).isEqualTo(Status.MALFORMED);
  }

  @Test
  void readingGoesOnAfterAnError() {
    assertThat(Script.parse("done ) ; t x").commands()).map(Command::text).contains("t x");
  }

  @Test
  void nestingAndExpansionAreBounded() {
    for (String text :
        List.of("$(".repeat(100_000), "sudo ".repeat(100_000), "echo " + "{a,b}".repeat(60))) {
      assertThat(Script.parse(text).status()).isEqualTo(Status.TOO_COMPLEX);
    }
  }

  @Test
  void variablesThatGrowTooFarAreTakenAsUnknown() {
    Script script = Script.parse("a=xx;" + "a=$a$a;".repeat(60) + "t $a");
    assertThat(script.complete()).isTrue();
    assertThat(script.commands().getLast().words())
        .containsExactly(Word.of("t"), Word.unknown("${a}"));
  }

  @Test
  void aCommandKnowsItsSurroundings() {
    String text = "cd /srv; cat list | sudo tee -a log 2>&1 >/dev/null";
    Command tee = Script.parse(text).commands().getLast();
    assertThat(text.substring(tee.start(), tee.end())).isEqualTo("sudo tee -a log 2>&1 >/dev/null");
    assertThat(tee.setting().via()).containsExactly("sudo");
    assertThat(tee.setting().directories()).containsExactly("/srv");
    assertThat(tee.setting().feeder().text()).isEqualTo("cat list");
    assertThat(tee.redirections()).map(Redirection::writes).containsExactly(false, true);
  }

  @Test
  void argumentsAreNotExpanded() {
    assertThat(Script.ofArguments(List.of("sh", "-c", "echo '$a'")).commands().getLast().words())
        .containsExactly(Word.of("echo"), Word.of("$a"));
  }
}
