package dev.thymus.policy;

import dev.thymus.flow.text.Destination;
import dev.thymus.flow.text.Links;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * Applies {@code trusted_destinations}. Each pattern meets only the kind of value that it is
 * written for, so that {@code *.corp.example} cannot match the end of someone else's URL.
 */
public final class TrustedDestinations implements Predicate<Destination> {
  private final Globs all;
  private final List<Site> sites;

  /** A pattern for URLs, such as {@code https://code.example/acme/*}. */
  private record Site(Globs host, Globs path) {}

  public TrustedDestinations(Globs patterns) {
    List<String> lower =
        patterns.patterns().stream().map(glob -> glob.toLowerCase(Locale.ROOT)).toList();
    all = new Globs(lower);
    sites =
        lower.stream()
            .filter(glob -> !glob.startsWith("!"))
            .map(glob -> glob.substring(glob.contains("://") ? glob.indexOf("://") + 1 : 0))
            .filter(glob -> glob.indexOf('/', 1) > 0)
            .map(glob -> site(glob.startsWith("//") ? glob.substring(2) : glob))
            .toList();
  }

  @Override
  public boolean test(Destination destination) {
    String value = destination.value();
    String scope = destination.scope();
    return switch (destination.kind()) {
      case LINK, PAGE ->
          Links.isPlain(scope)
              && !all.excludes(scope)
              && (all.matches(scope) || isOnSite(destination));
      case ADDRESS ->
          scope.isEmpty()
              ? Links.isPlain(value) && (all.matches(value) || all.matches("+" + value))
              : !all.excludes(value)
                  && !all.excludes(scope)
                  && (all.matches(value) || all.matches(scope));
      // A name with a dot and a slash is a URL in disguise, and one with a space may be a list.
      case NAME -> isOneName(value) && (all.matches(value) || all.matches("#" + value));
      case ID -> isOneName(value) && all.matches(destination.shown());
      case PLACE -> isOneName(value) ? all.matches(value) : isOnPath(value);
      case UNSEEN -> false;
    };
  }

  private boolean isOnSite(Destination link) {
    String value = link.value().toLowerCase(Locale.ROOT);
    int slash = value.indexOf('/');
    String path = slash < 0 ? "" : value.substring(slash);
    if (path.contains("..") || path.contains("%2e") || path.contains("\\")) {
      return false;
    }
    for (Site site : sites) {
      if (site.host.matches(link.scope())
          && (site.path.matches(path) || site.path.matches(path + "/"))) {
        return !all.excludes(value) && !all.excludes("https://" + value);
      }
    }
    return false;
  }

  private boolean isOnPath(String path) {
    return !all.excludes(path)
        && all.patterns().stream()
            .anyMatch(glob -> glob.contains("/") && Globs.of(glob).matches(path));
  }

  private static boolean isOneName(String value) {
    int slash = value.indexOf('/');
    return value.indexOf(',') < 0
        && value.indexOf('@') < 0
        && (slash < 0 || value.lastIndexOf('.') < 0);
  }

  private static Site site(String glob) {
    int slash = glob.indexOf('/');
    String host = (slash < 0 ? glob : glob.substring(0, slash)).replaceFirst(":\\d+$", "");
    return new Site(Globs.of(host), Globs.of(slash < 0 ? "*" : glob.substring(slash)));
  }
}
