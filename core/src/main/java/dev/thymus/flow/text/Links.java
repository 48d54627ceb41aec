package dev.thymus.flow.text;

import java.net.IDN;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Puts URLs in canonical form, and says what kind of host they lead to. */
public final class Links {
  private static final Set<String> INTERNAL = Vocabulary.list("internal-domains");
  private static final Set<String> SECOND_LEVELS = Vocabulary.list("second-levels");
  private static final int LONGEST_HOST = 253;

  private Links() {}

  /**
   * The link without its scheme, "www.", default port or final slash. An authority that parsers
   * could read in two ways stays whole, so that it equals no trusted host.
   */
  public static Destination parse(String url) {
    String text = url.strip();
    int start = authorityStart(text);
    int end = start;
    while (end < text.length() && "/?#".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    String authority = text.substring(start, end).toLowerCase(Locale.ROOT);
    int at = authority.indexOf('@');
    String user =
        at >= 0 && isPlain(authority.substring(0, at)) ? authority.substring(0, at + 1) : "";
    String host = authority.substring(user.length());
    String port = "";
    int colon = host.lastIndexOf(':');
    if (colon >= 0 && Destination.isSmallNumber(host.substring(colon + 1))) {
      port = host.endsWith(":80") || host.endsWith(":443") ? "" : host.substring(colon);
      host = host.substring(0, colon);
    }
    host = canonicalHost(host);
    String rest = text.substring(end, Math.max(end, text.length() - (text.endsWith("/") ? 1 : 0)));
    String value = user + (host.startsWith("www.") ? host.substring(4) : host) + port + rest;
    return new Destination(Destination.Kind.LINK, value, host.isEmpty() ? value : host);
  }

  /** Visits a Markdown page's links to paths on its own host. */
  public static void findRelative(String page, String url, Consumer<Destination> visitor) {
    int at = page.indexOf("](/");
    String host = at < 0 ? "" : parse(url).value().split("[/?#]", 2)[0];
    while (at >= 0) {
      int end = Addresses.linkEnd(page, at + 2);
      visitor.accept(parse(host + page.substring(at + 2, end)));
      at = page.indexOf("](/", end);
    }
  }

  /** One form for the ways to write a remote: over HTTPS or SSH, with or without ".git". */
  public static String repository(String url) {
    String text = url.substring(authorityStart(url)).toLowerCase(Locale.ROOT);
    int slash = text.contains("/") ? text.indexOf('/') : text.length();
    String authority = text.substring(0, slash);
    String host = authority.substring(authority.indexOf('@') + 1);
    String path = text.substring(slash).replaceFirst("(\\.git)?/?$", "");
    return isPlain(authority.replaceFirst("@", "")) ? host.replace(':', '/') + path : text;
  }

  /** Lower case, in ASCII and without a final dot, so that a look-alike shows as what it is. */
  static String canonicalHost(String host) {
    String name = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    try {
      return isPlain(name) || name.length() > LONGEST_HOST ? name : IDN.toASCII(name);
    } catch (IllegalArgumentException e) {
      return name;
    }
  }

  /** Whether it holds only what a host's name, or a user's and a password, are made of. */
  public static boolean isPlain(String host) {
    for (int i = 0; i < host.length(); i++) {
      char c = host.charAt(i);
      if (!((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || ".-_:".indexOf(c) >= 0)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it is a name on the internet: not an IP address, and not a name inside a network. */
  public static boolean isPublic(String host) {
    String top = host.substring(host.lastIndexOf('.') + 1);
    return isPlain(host)
        && !top.isEmpty()
        && top.length() < host.length()
        && Character.isLetter(top.charAt(0))
        && !INTERNAL.contains(top);
  }

  public static boolean isLoopback(String host) {
    return switch (host) {
      case "localhost", "127.0.0.1", "0.0.0.0", "[::1]" -> true;
      default -> false;
    };
  }

  /** The part of a host that someone registers. Where it errs, it joins two owners' hosts. */
  public static String domain(String host) {
    int last = host.lastIndexOf('.');
    int second = host.lastIndexOf('.', last - 1);
    if (second > 0
        && host.length() - last == 3
        && SECOND_LEVELS.contains(host.substring(second + 1, last))) {
      second = host.lastIndexOf('.', second - 1);
    }
    return host.substring(second + 1);
  }

  /** Whether the text begins with a scheme and "://", or with "//". */
  public static boolean hasScheme(String text) {
    return authorityStart(text) > 0;
  }

  private static int authorityStart(String text) {
    int end = 0;
    while (end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '+')) {
      end++;
    }
    return end > 0 && text.startsWith("://", end) ? end + 3 : text.startsWith("//") ? 2 : 0;
  }
}
