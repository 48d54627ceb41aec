package dev.thymus.mcp.wire;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The four lists that a server offers. */
public enum Listing {
  TOOLS("tools/list", "tools", "name", "tools"),
  PROMPTS("prompts/list", "prompts", "name", "prompts"),
  RESOURCES("resources/list", "resources", "uri", "resources"),
  TEMPLATES("resources/templates/list", "resourceTemplates", "uriTemplate", "resources");

  private final String method;
  private final String field;
  private final String identity;
  private final String capability;

  Listing(String method, String field, String identity, String capability) {
    this.method = method;
    this.field = field;
    this.identity = identity;
    this.capability = capability;
  }

  public static @Nullable Listing of(String method) {
    return Arrays.stream(values())
        .filter(listing -> listing.method.equals(method))
        .findFirst()
        .orElse(null);
  }

  public String method() {
    return method;
  }

  /** The result's field that holds the entries. */
  public String field() {
    return field;
  }

  /** The field that tells one entry from another. */
  public String identity() {
    return identity;
  }

  public String capability() {
    return capability;
  }

  public String changeNotification() {
    return "notifications/" + capability + "/list_changed";
  }

  /** The flag by which {@code subscriptions/listen} asks for that notification. */
  public String changeFilter() {
    return capability + "ListChanged";
  }
}
