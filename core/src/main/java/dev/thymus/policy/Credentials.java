package dev.thymus.policy;

import dev.thymus.json.Json;
import dev.thymus.scan.Finding;
import dev.thymus.scan.JsonText;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The secrets that Thymus itself holds. Whatever their format, they reach no agent, log or record.
 */
public final class Credentials {
  public static final Credentials NONE = new Credentials(List.of());
  public static final String RULE = "secret.gateway_credential";

  /** Anything shorter turns up in ordinary text. */
  private static final int SHORTEST = 8;

  private final List<String> spellings;

  public Credentials(Collection<String> values) {
    spellings =
        values.stream()
            .filter(value -> value.length() >= SHORTEST)
            .flatMap(Credentials::spell)
            .distinct()
            .toList();
  }

  public List<Finding> find(String text) {
    List<Finding> findings = new ArrayList<>(0);
    for (String secret : spellings) {
      for (int at = text.indexOf(secret);
          at >= 0;
          at = text.indexOf(secret, at + secret.length())) {
        findings.add(
            new Finding(
                RULE, "secret", "a credential that Thymus holds", at, at + secret.length()));
      }
    }
    return findings;
  }

  public String redact(String text) {
    return JsonText.replace(text, find(text), _ -> "[redacted]");
  }

  /** The forms in which a server is likely to echo a value. */
  private static Stream<String> spell(String value) {
    String quoted = Json.of(value).toString();
    return Stream.concat(
        Stream.of(
            value,
            quoted.substring(1, quoted.length() - 1),
            URLEncoder.encode(value, StandardCharsets.UTF_8)),
        IntStream.range(0, 3)
            .mapToObj(skipped -> inBase64(value.getBytes(StandardCharsets.UTF_8), skipped))
            .filter(core -> core.length() >= SHORTEST));
  }

  /**
   * The whole groups that the value gives when it starts so many bytes before a group of a longer
   * text.
   */
  private static String inBase64(byte[] value, int skipped) {
    return Base64.getEncoder()
        .encodeToString(
            Arrays.copyOfRange(value, skipped, value.length - (value.length - skipped) % 3));
  }
}
