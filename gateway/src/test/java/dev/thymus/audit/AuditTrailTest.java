package dev.thymus.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.harness.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTrailTest {
  private Home home;

  @BeforeEach
  void writeFiveRecords(@TempDir Path folder) {
    home = new Home(folder).configure("");
    for (String principal : "local app local app local".split(" ")) {
      home.key(principal);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      UPDATE audit SET principal = 'x' WHERE seq = 2                           | record 2 was changed
      UPDATE audit SET time = time + 1 WHERE seq = 5                           | record 5 was changed
      UPDATE audit SET detail = '{}' WHERE seq = 1                             | record 1 was changed
      UPDATE audit SET door = 'cl', event = 'ikey' WHERE seq = 4               | record 4 was changed
      DELETE FROM audit WHERE seq = 3                                          | record 3 is missing
      DELETE FROM audit WHERE seq = 1                                          | record 1 is missing
      DELETE FROM audit WHERE seq > 3                                          | record 4 is missing
      DELETE FROM audit                                                        | record 1 is missing
      DELETE FROM audit WHERE seq = 5; DELETE FROM meta WHERE name = 'audit_head' | record 5 is missing
      UPDATE audit SET seq = 9 WHERE seq = 2; UPDATE audit SET seq = 2 WHERE seq = 3; UPDATE audit SET seq = 3 WHERE seq = 9 | record 2 was changed or moved
      """)
  void verifyNamesTheFirstBadRecordEvenAfterMoreAreWritten(String tampering, String finding)
      throws SQLException {
    assertThat(home.command("audit", "verify").out()).contains("5 records is intact");

    execute(tampering);

    for (int round = 0; round < 2; round++) {
      Home.Ran verify = home.command("audit", "verify");
      assertThat(verify.status()).isEqualTo(1);
      assertThat(verify.out()).contains(finding);
      home.key("local");
    }
  }

  @Test
  void filtersAndLimitsGiveTheLatestRecordsOldestFirst() {
    assertThat(home.command("audit", "--json", "--limit", "2", "--principal", "loc*").lines())
        .extracting(record -> record.whole("seq", 0))
        .containsExactly(3L, 5L);
    assertThat(home.audit("--principal", "x' OR '1'='1")).isEmpty();
    assertThat(home.audit("--since", "1h")).hasSize(5);
    assertThat(home.audit("--until", "2020-01-01")).isEmpty();
    assertThat(home.audit().getFirst().toString())
        .contains(
            "\"seq\"",
            "\"time\"",
            "\"principal\"",
            "\"conversation\"",
            "\"door\"",
            "\"tool\"",
            "\"decision\"",
            "\"rule\"",
            "\"reason\"");
  }

  @Test
  void aStoreOfAnotherKeyOrANewerVersionIsRefused() throws SQLException {
    home.environment.put("THYMUS_MASTER_KEY", "a key that is not the right one");
    assertThat(home.command("audit", "verify").err()).contains("another master key");

    home.environment.remove("THYMUS_MASTER_KEY");
    execute("PRAGMA user_version = 999");
    assertThat(home.command("audit").err()).contains("from a newer Thymus");
  }

  @Test
  void anotherProgramsFileIsRefusedUntouched() throws Exception {
    Path foreign = home.folder.resolve("steiner-audit.db");
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + foreign);
        var sql = database.createStatement()) {
      sql.executeUpdate("CREATE TABLE events (id INTEGER)");
    }
    byte[] before = Files.readAllBytes(foreign);

    for (String key : new String[] {"audit_db", "keys_file"}) {
      Home.Ran ran =
          home.configure(key + ": steiner-audit.db").command("keygen", "--name", "local");
      assertThat(ran.status()).isEqualTo(2);
      assertThat(ran.err()).contains("another program's file");
    }
    assertThat(foreign).hasBinaryContent(before);
  }

  private void execute(String statements) throws SQLException {
    try (var database =
            DriverManager.getConnection("jdbc:sqlite:" + home.folder.resolve(".thymus/thymus.db"));
        var sql = database.createStatement()) {
      sql.executeUpdate(statements);
    }
  }
}
