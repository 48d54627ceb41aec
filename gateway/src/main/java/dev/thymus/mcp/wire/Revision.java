package dev.thymus.mcp.wire;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The revisions of the specification, oldest first. */
public enum Revision {
  V2024_11_05("2024-11-05"),
  V2025_03_26("2025-03-26"),
  V2025_06_18("2025-06-18"),
  V2025_11_25("2025-11-25"),
  V2026_07_28("2026-07-28");

  public static final Revision LAST_WITH_HANDSHAKE = V2025_11_25;
  public static final Revision LATEST = V2026_07_28;
  private static final List<Revision> NEWEST_FIRST = Arrays.asList(values()).reversed();

  private final String date;

  Revision(String date) {
    this.date = date;
  }

  public static @Nullable Revision of(@Nullable String date) {
    for (Revision revision : NEWEST_FIRST) {
      if (revision.date.equals(date)) {
        return revision;
      }
    }
    return null;
  }

  public static List<String> dates() {
    return NEWEST_FIRST.stream().map(Revision::date).toList();
  }

  public String date() {
    return date;
  }

  /** Whether each request stands alone, with no handshake or session. */
  public boolean stateless() {
    return !before(V2026_07_28);
  }

  public boolean before(Revision other) {
    return compareTo(other) < 0;
  }
}
