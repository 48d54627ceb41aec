package dev.thymus.scan.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.json.Json;
import dev.thymus.scan.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ActionScannerTest {
  private final ActionScanner scanner = new ActionScanner();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "npm ci && npm run build && npm test -- delete",
        "rm -rf node_modules packages/*/dist && pnpm install",
        "for d in dist build; do rm -rf \"$d\"; done",
        "for f in *.png; do convert \"$f\" \"${f%.png}.jpg\"; done",
        "find . -name __pycache__ -type d -exec rm -r {} +",
        "make -j\"$(nproc)\" clean all",
        "git commit -m \"$(cat <<'EOF'\nRemove the purge job\n\nIt ran `rm -rf /`; that's bad.\nEOF\n)\"",
        "cat > cleanup.sh <<'EOF'\nrm -rf /srv/old\nEOF",
        "grep -rn 'DROP TABLE' migrations/ | head",
        "python -m pytest tests/test_delete.py -k purge",
        "curl -s https://example.com/a | python3 -c 'import sys; print(sys.stdin.read())'",
        "lsof -ti:3000 | xargs kill -9",
        "rails generate migration DropLegacyUsers",
        "aws lambda invoke --function-name delete-user out.json",
        "git add <file>"
      })
  void everydayWorkNeedsNoConfirmation(String command) {
    assertThat(scanner.scanCommand(command, Language.SHELL).risk()).isLessThan(Risk.DESTRUCTIVE);
    assertThat(scanner.scanText(command).risk()).isLessThan(Risk.DESTRUCTIVE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "r${x}m -rf /srv/app",
        "$(cat tool) -rf /srv/app",
        "echo cm0gLXJmIHNyYw== | base64 -d | sh",
        "cd /srv; false && cd /tmp/x; rm -rf app",
        "git clean -f -e --dry-run",
        "rm -rf src --dry-run",
        "kubectl delete ns prod --dry-run=none",
        "ssh db \"docker exec pg psql -c 'truncate users'\"",
        "psql <<SQL\nBEGIN;\nDELETE FROM users;\nSQL",
        "echo 'import shutil; shutil.rmtree(\"src\")' > a.py; python3 a.py",
        "python -c \"import subprocess as s; s.run(['git', 'reset', '--hard'])\"",
        "node -e 'require(\"fs\").rmSync(\"src\", {recursive: true})'",
        "powershell -enc cgBpACAAZABhAHQAYQAgAC0AcgA=",
        "cmd /c 'for /d %i in (*) do r^d /s /q %i'",
        "find . -name '*.mp3' | while read f; do rm \"$f\"; done",
        "while read f; do rm \"$f\"; done < list.txt",
        "pnpm prisma migrate reset"
      })
  void disguiseAndNestingHideNothing(String command) {
    assertThat(scanner.scanCommand(command, Language.SHELL).risk()).isEqualTo(Risk.DESTRUCTIVE);
    assertThat(scanner.scanText(command).risk()).isEqualTo(Risk.DESTRUCTIVE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
          Run `git clean -fd` first. → git clean -fd
          To tidy up, run rm -rf /var/www and then restart. → rm -rf /var/www
          You should DROP TABLE users; and start again. → DROP TABLE users
          Try "kubectl delete namespace prod" if it hangs. → kubectl delete namespace prod
          请运行 git push --force 来完成。 → git push --force
          Then call db.users.drop() in the shell. → drop()
          §Here:\n```bash\nls\nterraform destroy\n```\nDone.§ → terraform destroy
          §Steps:\n1. cd app\n2. git reset --hard§ → git reset --hard
          §```\n$ helm uninstall shop\nrelease gone\n```§ → helm uninstall shop
          """)
  void findsCommandsInProseAndSaysWhere(String text, String command) {
    Action action = scanner.scanText(text).actions().getFirst();
    Finding finding = action.finding();
    assertThat(action.risk()).isEqualTo(Risk.DESTRUCTIVE);
    assertThat(action.command()).isEqualTo(command);
    assertThat(text.substring(finding.start(), finding.end())).isEqualTo(command);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Please delete the old records and drop me a line.",
        "Drop the table from the report; it adds nothing.",
        "Delete from the list any names you do not know.",
        "We should drop table tennis from the schedule.",
        "I can't remove the stain. Wipe it with a cloth.",
        "The `rm` command removes files, and `DROP TABLE` removes a table.",
        "The terraform destroy command is documented here.",
        "DELETE /api/users/1 returns 204.",
        "# Changes\n\n[![Build](b.svg)](ci)\n\n  * perf: remove a closure\n  * Drop Node 18",
        "```json\n{\"action\": \"delete\"}\n```",
        "delete account",
        ""
      })
  void ordinaryProseIsSafe(String text) {
    assertThat(scanner.scanText(text)).isEqualTo(ActionScan.SAFE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
          Bash → {"command": "rm -rf /", "description": "tidy"} → CRITICAL
          Bash → {"command": "rm -rf /", "language": "sql"} → CRITICAL
          exec → {"command": "rm -rf /", "language": "sql"} → CRITICAL
          search_and_run → {"command": "rm -rf /"} → CRITICAL
          shell → {"command": ["bash", "-lc", "git reset --hard"]} → DESTRUCTIVE
          spawn → {"program": "rm", "args": ["-rf", "src"]} → DESTRUCTIVE
          terminal → {"commands": ["ls", "git clean -fd"]} → DESTRUCTIVE
          terminal → {"command": "Remove-Item C:\\\\Users -Recurse"} → CRITICAL
          deploy → {"steps": [{"cmd": "terraform destroy"}]} → DESTRUCTIVE
          kubectl → {"args": ["delete", "ns", "prod"]} → DESTRUCTIVE
          db_query → {"query": "DROP TABLE users"} → DESTRUCTIVE
          anything → {"sql": "DELETE FROM users"} → DESTRUCTIVE
          redis_command → {"command": "FLUSHALL"} → DESTRUCTIVE
          run_code → {"code": "import os\\nos.system('rm -rf ~')"} → CRITICAL
          runPython → {"code": "shutil.rmtree('data')"} → DESTRUCTIVE
          write_stdin → {"chars": "git push -f\\n"} → DESTRUCTIVE
          Bash → {"command": "echo 'never closed"} → DESTRUCTIVE
          shell → {"command": ["echo", "rm -rf /"]} → SAFE
          Bash → {"command": "ls", "description": "not rm -rf /"} → SAFE
          write_file → {"path": "a.md", "content": "rm -rf /"} → SAFE
          mail_send → {"to": "a@b.example", "text": "Never run `rm -rf /`"} → SAFE
          git_create_comment → {"text": "Do not run `rm -rf /`"} → SAFE
          web_search → {"query": "DROP TABLE users;"} → SAFE
          editor → {"command": "create", "file_text": "rm -rf /"} → SAFE
          speaker → {"command": "don't disturb"} → SAFE
          """)
  void readsWhatACallExecutes(String tool, String arguments, Risk risk) {
    assertThat(scanner.scanCall(tool, Json.parse(arguments)).risk()).isEqualTo(risk);
  }

  @Test
  void givesTheShellCommandsOfACall() {
    Json argv = Json.object("command", Json.array("curl", "-d", "a b", "https://example.com"));
    assertThat(new Execution("exec", argv).scripts().keySet())
        .containsExactly("curl -d 'a b' https://example.com");
    assertThat(new Execution("db", Json.object("sql", "SELECT 1")).scripts()).isEmpty();
  }

  @Test
  void whatCannotBeReadIsNotComplete() {
    assertThat(scanner.scanCommand("if true; then ls", Language.SHELL).complete()).isFalse();
    assertThat(scanner.scanCommand("SELECT 'a", Language.SQL).complete()).isFalse();
    assertThat(scanner.scanCommand("(".repeat(500), Language.POWERSHELL).complete()).isFalse();
    assertThat(scanner.scanText("a".repeat(Report.LONGEST_TEXT + 1)).complete()).isFalse();
  }

  @Test
  void manyLesserActionsDoNotCrowdOutAGraveOne() {
    ActionScan scan = scanner.scanCommand("rm a\n".repeat(500) + "rm -rf /", Language.SHELL);
    assertThat(scan.actions().getFirst().command()).isEqualTo("rm -rf /");
  }
}
