package dev.thymus.cli;

import dev.thymus.auth.Keys;
import dev.thymus.config.UsageException;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List and revoke keys.")
record KeysCommand(ThymusCommand top) {
  @Command(description = "List the keys that have been issued.")
  void list(@Option(names = "--json", description = "Print JSON Lines.") boolean json) {
    try (Ledger ledger = top.ledger(top.config())) {
      List<JsonObject> keys =
          ledger.store().read(Keys::list).stream()
              .map(
                  key ->
                      Json.object(
                          "id",
                          key.id(),
                          "principal",
                          key.principal(),
                          "created",
                          key.created().toString(),
                          "revoked",
                          key.revoked()))
              .toList();
      Table.print(
          top.host.out(),
          keys,
          json,
          "No keys. Make one with `thymus keygen --name PRINCIPAL`.",
          List.of("ID", "PRINCIPAL", "CREATED", "STATE"),
          key ->
              List.of(
                  key.text("id", ""),
                  key.text("principal", ""),
                  key.text("created", ""),
                  key.isTrue("revoked") ? "revoked" : "active"));
    }
  }

  @Command(description = "Revoke a key, in running gateways too.")
  void revoke(@Parameters(paramLabel = "ID") String id) {
    try (Ledger ledger = top.ledger(top.config())) {
      if (!ledger.store().transact(sql -> ledger.keys().revoke(sql, id, "cli"))) {
        throw new UsageException("there is no active key " + id + "; see `thymus keys list`");
      }
      ledger.store().awaitOthers();
      top.say("Revoked key " + id + ".");
    }
  }
}
