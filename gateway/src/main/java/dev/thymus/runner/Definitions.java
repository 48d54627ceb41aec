package dev.thymus.runner;

import dev.thymus.approval.Pin;
import dev.thymus.flow.Tool;
import dev.thymus.json.JsonObject;
import dev.thymus.scan.JsonText;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Vets what upstreams say of their tools, before any agent sees it. */
public final class Definitions {

  private final Ledger ledger;
  private final Reader reader;
  private final Supplier<Rules> rules;
  private final Consumer<String> notices;

  Definitions(Ledger ledger, Reader reader, Supplier<Rules> rules, Consumer<String> notices) {
    this.ledger = ledger;
    this.reader = reader;
    this.rules = rules;
    this.notices = notices;
  }

  /** The entry of a listing without any credential that Thymus holds. */
  public JsonObject withoutCredentials(JsonObject entry) {
    JsonText text = JsonText.of(entry);
    return (JsonObject)
        text.replace(rules.get().config().credentials().find(text.text()), _ -> "[redacted]");
  }

  /** Scans and pins the tools. Afterwards the pins know whether each definition is accepted. */
  public Future<List<Pin>> pin(List<Tool> tools) {
    return reader
        .onWorker(() -> tools.stream().map(this::scan).toList())
        .compose(seen -> ledger.store().submit(sql -> keep(sql, seen)))
        .onSuccess(withheld -> withheld.forEach(this::announce));
  }

  private Pin scan(Tool tool) {
    return new Pin(
        Pin.hashOf(tool), tool, rules.get().checkpoint().poisonIn(tool, ledger.clock().instant()));
  }

  private List<Pin> keep(Sql sql, List<Pin> seen) {
    return seen.stream()
        .flatMap(pin -> ledger.pins().see(sql, pin, ledger.clock().instant()).stream())
        .toList();
  }

  private void announce(Pin pin) {
    notices.accept(
        "%s is withheld. %s Review it with `thymus tools accept %1$s`."
            .formatted(pin.tool().name(), pin.reason()));
  }
}
