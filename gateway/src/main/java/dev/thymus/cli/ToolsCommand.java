package dev.thymus.cli;

import dev.thymus.approval.Pin;
import dev.thymus.approval.Pins;
import dev.thymus.config.Config;
import dev.thymus.config.UsageException;
import dev.thymus.flow.Roles;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Offer;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Ledger;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Start the upstreams and show each tool's roles and why, and which are withheld.")
final class ToolsCommand implements Callable<Integer> {
  private final ThymusCommand top;

  @Option(names = "--json", description = "Print JSON Lines.")
  boolean json;

  ToolsCommand(ThymusCommand top) {
    this.top = top;
  }

  @Override
  public Integer call() {
    try (Gateway gateway = survey(top.config())) {
      List<Json> down =
          gateway.loop().get(gateway.upstreams()::health).stream()
              .filter(link -> !link.isTrue("ready"))
              .toList();
      List<Offer> offers = gateway.loop().get(gateway.upstreams()::pinnedOffers);
      List<Pin> pins =
          gateway
              .ledger()
              .store()
              .read(
                  sql ->
                      offers.stream()
                          .flatMap(offer -> Pins.withHash(sql, offer.pin()).stream())
                          .toList());
      pins.stream()
          .filter(pin -> pin.withheld() || pin.tool().kind() == Tool.Kind.TOOL)
          .forEach(pin -> show(gateway, pin));
      if (pins.isEmpty() && !json) {
        top.say("No tools. List your MCP servers under upstreams.");
      }
      down.forEach(
          link ->
              top.complain(
                  "upstream " + link.text("name", "") + " is down: " + link.text("problem", "")));
      return down.isEmpty() ? 0 : Main.FINDING;
    }
  }

  @Command(description = "Show how a withheld tool's definition differs, and accept it.")
  int accept(@Parameters(paramLabel = "NAME") String name) throws IOException {
    try (Ledger ledger = top.ledger(top.config())) {
      Pin pin = ledger.store().read(Pins::current).get(name);
      if (pin == null || !pin.withheld()) {
        throw new UsageException(
            pin == null
                ? "no tool " + name + " has been seen; see `thymus tools`"
                : name + " is not withheld");
      }
      top.say(name + ": " + pin.reason());
      difference(ledger, pin).forEach(line -> top.say("  " + line));
      if (top.host.terminal() && !confirmed()) {
        top.say("Left withheld.");
        return Main.FINDING;
      }
      if (!ledger
          .store()
          .transact(
              sql -> ledger.pins().accept(sql, pin.hash(), "cli", ledger.clock().instant()))) {
        throw new UsageException(name + " changed again in the meantime; look at it once more");
      }
      top.say("Accepted " + name + ".");
      ledger.store().awaitOthers();
      return 0;
    }
  }

  /** A gateway that listens nowhere, once its upstreams have said what they offer. */
  private static Gateway survey(Config config) {
    Gateway gateway =
        new Gateway(
            config,
            new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8),
            false);
    gateway
        .loop()
        .await(
            () ->
                gateway
                    .upstreams()
                    .started(
                        Principal.unrestricted(config.access().defaultPrincipal(), false),
                        Duration.ofSeconds(30))
                    .mapEmpty());
    return gateway;
  }

  private void show(Gateway gateway, Pin pin) {
    Roles roles = gateway.checkpoint().rolesOf(pin.tool());
    List<String> difference = pin.withheld() ? difference(gateway.ledger(), pin) : List.of();
    if (json) {
      JsonObject reasons = JsonObject.EMPTY;
      for (var role : roles.reasons().entrySet()) {
        reasons = reasons.with(role.getKey().word(), role.getValue());
      }
      Table.printJson(
          top.host.out(),
          Json.object(
              "name",
              pin.tool().name(),
              "upstream",
              pin.tool().upstream(),
              "roles",
              reasons,
              "withheld",
              pin.withheld(),
              "reason",
              pin.withheld() ? pin.reason() : null,
              "difference",
              pin.withheld() ? difference : null));
      return;
    }
    List<String> lines = new ArrayList<>();
    roles.reasons().forEach((role, reason) -> lines.add("%-17s %s".formatted(role.word(), reason)));
    if (pin.withheld()) {
      lines.add(
          "WITHHELD. "
              + pin.reason()
              + " Accept it with `thymus tools accept "
              + pin.tool().name()
              + "`.");
      lines.addAll(difference);
    }
    top.say(pin.tool().name());
    (lines.isEmpty()
            ? List.of(
                "no roles: it neither brings untrusted or private text in, nor changes or sends anything")
            : lines)
        .forEach(line -> top.say("  " + line));
  }

  private static List<String> difference(Ledger ledger, Pin pin) {
    return pin.differenceFrom(
        ledger
            .store()
            .read(sql -> Pins.lastAccepted(sql, pin.tool().upstream(), pin.tool().localName())));
  }

  private boolean confirmed() throws IOException {
    top.host.out().print("Accept this definition? [y/N] ");
    top.host.out().flush();
    return String.valueOf(
            new BufferedReader(new InputStreamReader(top.host.in(), StandardCharsets.UTF_8))
                .readLine())
        .strip()
        .matches("(?i)y(es)?");
  }
}
