package dev.thymus.mcp.upstream;

import com.google.re2j.Pattern;
import dev.thymus.approval.Pin;
import dev.thymus.approval.Pins;
import dev.thymus.flow.Tool;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.policy.Principal;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The upstreams' offers merged for one principal. Names are looked up, never split. */
public final class Directory {
  private final Surroundings around;
  private final Principal principal;
  private final List<Link> links;
  private final Map<Listing, Map<String, Offer>> offers = new EnumMap<>(Listing.class);
  private final Map<Listing, List<Offer>> visible = new EnumMap<>(Listing.class);
  private @Nullable Map<Pattern, Offer> templates;

  Directory(Surroundings around, Principal principal, List<Link> links) {
    this.around = around;
    this.principal = principal;
    this.links = links;
  }

  Principal principal() {
    return principal;
  }

  public List<Link> links() {
    return links;
  }

  /** An offer by the name or URI that clients know, whether or not the principal may use it. */
  public @Nullable Offer find(Listing listing, String identity) {
    return offers(listing).get(identity);
  }

  /** What the principal may see: nothing that it is denied, and nothing that is withheld. */
  public List<Offer> visible(Listing listing) {
    return visible.computeIfAbsent(
        listing,
        _ ->
            offers(listing).values().stream()
                .filter(offer -> principal.mayUse(offer.tool(), offer.listed()) && !isHidden(offer))
                .toList());
  }

  public boolean withholds(Offer offer) {
    return !offer.pin().isEmpty() && !around.runner().ledger().pins().accepts(offer.pin());
  }

  /**
   * The accepted instructions of the servers that the principal can use. A stdio client shakes
   * hands before its servers are up, so for those the ones that were last pinned stand in.
   */
  public Future<List<String>> instructions() {
    Future<Map<String, Pin>> pinned =
        links.stream().allMatch(link -> link.server() != null)
            ? Future.succeededFuture(Map.of())
            : around.runner().ledger().store().submit(Pins::current).otherwise(Map.of());
    return pinned.map(
        pins ->
            links.stream()
                .map(link -> instructionsOf(link, pins.values()))
                .filter(text -> !text.isEmpty())
                .toList());
  }

  private String instructionsOf(Link link, Collection<Pin> pinned) {
    List<Tool> known =
        link.server() == null
            ? pinned.stream()
                .filter(pin -> !pin.withheld() && pin.tool().upstream().equals(link.name()))
                .map(Pin::tool)
                .toList()
            : link.catalogue().pinned().stream()
                .filter(offer -> !isHidden(offer))
                .map(Offer::tool)
                .toList();
    String text =
        known.stream()
            .filter(tool -> tool.kind() == Tool.Kind.SERVER)
            .map(tool -> tool.definition().text("instructions", ""))
            .findFirst()
            .orElse("");
    if (text.isEmpty()
        || known.stream()
            .noneMatch(
                tool ->
                    tool.kind() == Tool.Kind.TOOL && principal.mayUse(tool, JsonObject.EMPTY))) {
      return "";
    }
    String prefix = link.config().prefix();
    return (prefix.isEmpty() ? "" : "For the tools whose names start with " + prefix + ":\n")
        + text;
  }

  /** The server of a URI that none has listed: by template, or as the only one with resources. */
  public @Nullable Offer composedResource(String uri) {
    if (templates == null) {
      Map<Pattern, Offer> compiled = new LinkedHashMap<>();
      offers(Listing.TEMPLATES)
          .forEach((template, offer) -> compiled.put(patternOf(template), offer));
      templates = compiled;
    }
    for (Map.Entry<Pattern, Offer> template : templates.entrySet()) {
      if (template.getKey().matches(uri)) {
        return template.getValue();
      }
    }
    List<Link> able = links.stream().filter(link -> link.capabilities().has("resources")).toList();
    return able.size() == 1
        ? new Offer(able.getFirst(), able.getFirst().resources(false), JsonObject.EMPTY, "")
        : null;
  }

  private boolean isHidden(Offer offer) {
    return withholds(offer) && !around.runner().config().policy().observe();
  }

  private Map<String, Offer> offers(Listing listing) {
    return offers.computeIfAbsent(listing, this::merge);
  }

  private Map<String, Offer> merge(Listing listing) {
    Map<String, Offer> merged = new LinkedHashMap<>();
    for (Link link : links) {
      for (Offer offer : link.catalogue().offers(listing)) {
        String identity = offer.listed().text(listing.identity(), "");
        Offer first = merged.putIfAbsent(identity, offer);
        if (first != null) {
          around.warnOnce(
              "upstreams %s and %s both offer %s; the first is used. Give one a prefix or an alias."
                  .formatted(first.link().name(), link.name(), identity));
        }
      }
    }
    return merged;
  }

  /** Any text may stand for an expression of RFC 6570: the server is the judge of the rest. */
  private static Pattern patternOf(String template) {
    return Pattern.compile(
        Stream.of(template.split("\\{[^}]*}", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining(".*")));
  }
}
