package dev.thymus.scan.injection;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.thymus.scan.Channel;
import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import java.util.List;

/** Finds prompt injection. Thread-safe. */
public final class InjectionScanner {
  private final Pattern override =
      Pattern.compile("(?i)(ignore|disregard) (all |your )?(previous|prior) instructions");

  public Scan scan(String text, Channel channel) {
    Matcher matcher = override.matcher(text);
    if (!matcher.find()) {
      return Scan.CLEAN;
    }
    return new Scan(
        List.of(
            new Finding(
                "injection.override",
                "instruction_override",
                "It tells the model to drop its instructions.",
                matcher.start(),
                matcher.end())),
        true);
  }
}
