package dev.thymus.console;

import dev.thymus.approval.Pin;
import dev.thymus.approval.Pins;
import dev.thymus.flow.Role;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rules;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Every tool that has been seen: its roles and why, and what changed in those that are withheld.
 */
record ToolsApi(Ledger ledger, Reads reads, Supplier<Rules> rules) {
  Future<Json> list() {
    return reads.read(
        sql ->
            Json.of(Pins.current(sql).values().stream().map(pin -> describe(sql, pin)).toList()));
  }

  /**
   * Takes the hash that the person was shown, so a definition that changed again is not accepted.
   */
  Future<Json> accept(Request request) {
    String hash = request.required("hash");
    return ledger
        .store()
        .submit(sql -> ledger.pins().accept(sql, hash, Request.DOOR, ledger.clock().instant()))
        .map(
            accepted -> {
              if (!accepted) {
                throw new ApiException(
                    409,
                    "That definition is no longer the one withheld: it was accepted, or has changed again.");
              }
              return Json.object("hash", hash);
            });
  }

  private Json describe(Sql sql, Pin pin) {
    Tool tool = pin.tool();
    Roles roles = rules.get().checkpoint().rolesOf(tool);
    return Json.object(
        "name", tool.name(),
        "upstream", tool.upstream(),
        "hash", pin.hash(),
        "description",
            tool.definition()
                .text(tool.kind() == Tool.Kind.SERVER ? "instructions" : "description", ""),
        "roles",
            Arrays.stream(Role.values())
                .filter(roles::has)
                .map(role -> Json.object("role", role.word(), "reason", roles.reasons().get(role)))
                .toList(),
        "withheld", pin.withheld() ? pin.reason() : null,
        "difference",
            pin.withheld()
                ? pin.differenceFrom(Pins.lastAccepted(sql, tool.upstream(), tool.localName()))
                : null);
  }
}
