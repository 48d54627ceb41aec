package dev.thymus.scan.secret;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import java.util.ArrayList;
import java.util.List;

/** Finds secrets. A finding spans the secret itself, so that it can be redacted. Thread-safe. */
public final class SecretScanner {
  private final Pattern accessKey = Pattern.compile("AKIA[A-Z0-9]{16}");

  public Scan scan(String text) {
    List<Finding> findings = new ArrayList<>();
    for (Matcher matcher = accessKey.matcher(text); matcher.find(); ) {
      findings.add(
          new Finding(
              "secret.aws_access_key",
              "secret",
              "an AWS access key",
              matcher.start(),
              matcher.end()));
    }
    return new Scan(findings, true);
  }
}
