package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.store.Tokens;
import java.util.Set;

/** The name under which a server's tool or prompt is offered. It depends on that server alone. */
final class Names {
  /**
   * Clients put their own prefix, such as {@code mcp__thymus__}, in front, and providers stop at
   * 64.
   */
  private static final int LONGEST = 51;

  private static final int HEAD = 24;
  private static final int HASH = 6;

  private Names() {}

  static String offered(UpstreamConfig upstream, String localName, Set<String> siblings) {
    String alias = upstream.aliases().get(localName);
    if (alias != null) {
      return alias;
    }
    String safe = localName.replaceAll("[^A-Za-z0-9_-]", "_");
    boolean clashes =
        !safe.equals(localName)
            && siblings.stream()
                .anyMatch(
                    other ->
                        !other.equals(localName)
                            && other.replaceAll("[^A-Za-z0-9_-]", "_").equals(safe));
    String name = upstream.prefix() + safe;
    if (name.length() <= LONGEST && !clashes) {
      return name;
    }
    String hash = "_" + Tokens.sha256(upstream.prefix() + localName).substring(0, HASH);
    return name.length() + hash.length() <= LONGEST
        ? name + hash
        : name.substring(0, HEAD)
            + hash
            + "_"
            + name.substring(name.length() - (LONGEST - HEAD - HASH - 2));
  }
}
