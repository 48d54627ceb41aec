package dev.thymus.lab.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A Markdown table of readings, printed a row at a time, with CPU ratios to the peers. */
final class Report {
  private final List<String> peers;
  private final Map<String, Meter.Reading> readings = new LinkedHashMap<>();

  /** Prints the heading. The peers' own rows must be added before those compared with them. */
  Report(List<String> peers) {
    this.peers = peers;
    StringBuilder heading = new StringBuilder("| Row            | CPU us a call | Calls a second");
    heading.append(" | Median us | Peak MB | Right replies |");
    peers.forEach(peer -> heading.append(" CPU / %-9s |".formatted(peer)));
    System.out.println(heading);
    System.out.println(heading.toString().replaceAll("[^|]", "-"));
  }

  void add(String row, Meter.Reading reading) {
    readings.put(row, reading);
    System.out.printf(
        Locale.ROOT,
        "| %-14s | %13.1f | %,14.0f | %9s | %7.0f | %,13d |",
        row,
        reading.cpuMicros(),
        reading.perSecond(),
        reading.medianMicros() > 0 ? reading.medianMicros() : "",
        reading.megabytes(),
        reading.replies());
    for (String peer : peers) {
      Meter.Reading other = readings.get(peer);
      System.out.printf(
          " %15s |",
          other == null
              ? ""
              : String.format(Locale.ROOT, "%.2f", reading.cpuMicros() / other.cpuMicros()));
    }
    System.out.println();
  }
}
