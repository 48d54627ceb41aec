package dev.thymus.config;

import dev.thymus.scan.secret.SecretScanner;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code upstreams}, and notes which of their values are credentials. */
final class UpstreamReader {
  /**
   * What a child needs in order to run and to reach the network, and nothing that grants access.
   */
  private static final Pattern INHERITED =
      Pattern.compile(
          "(?i)PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LC_\\w+|TMPDIR|TEMP|TMP|(HTTPS?|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|APPDATA|LOCALAPPDATA|USERPROFILE|SYSTEMROOT|SYSTEMDRIVE|PROGRAMFILES|COMSPEC|PATHEXT");

  /**
   * Matched at the end of a name: GITHUB_TOKEN is a secret, and TOKEN_FILE or GIT_AUTHOR_EMAIL is
   * not.
   */
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i).*(token|secret|password|passwd|passphrase|credentials?|authorization|cookie|signature|(api|access|secret|private|license|master|signing|encryption)[_-]?key|(^|[^a-z])(auth|pat|pass|pwd|sig|dsn))s?([_-](value|\\d+))?");

  /** With these in its name, a value is a secret if it is more than a plain word or address. */
  private static final Pattern SUGGESTIVE_NAME =
      Pattern.compile("(?i).*(key|token|secret|passw|session|auth(?!or)).*");

  private static final Pattern RANDOM_LOOKING =
      Pattern.compile("(?=.*[A-Za-z])(?=.*[\\d-])[\\w+=][\\w+/=.-]{11,}");

  /** Passwords that come with a product, and that also turn up in honest talk about it. */
  private static final Pattern STOCK_VALUE =
      Pattern.compile(
          "(?i)postgres(ql)?|password|changeme|minioadmin|localhost|rabbitmq|clickhouse|disabled");

  private static final Pattern PUBLIC_HEADER =
      Pattern.compile(
          "(?i)accept.*|content-type|user-agent|host|origin|.*-(version|id|region|toolsets)");
  private static final Pattern URL_PARTS =
      Pattern.compile("://[^/@:\\s]*:([^/\\s]+)@|[?&]([\\w-]+)=([^&#\\s]+)");

  private final Path folder;
  private final Map<String, String> environment;
  private final List<String> secrets = new ArrayList<>();
  private final SecretScanner scanner = new SecretScanner();

  UpstreamReader(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.environment = environment;
  }

  List<String> secrets() {
    return secrets.stream().filter(value -> !STOCK_VALUE.matcher(value).matches()).toList();
  }

  List<UpstreamConfig> read(Setting list) {
    List<UpstreamConfig> upstreams = new ArrayList<>();
    for (Setting item : list.items()) {
      UpstreamConfig upstream = upstream(item);
      for (UpstreamConfig earlier : upstreams) {
        if (earlier.name().equals(upstream.name())) {
          throw item.error("there are two upstreams named \"" + upstream.name() + "\"");
        }
        if (!upstream.prefix().isEmpty() && earlier.prefix().equals(upstream.prefix())) {
          throw item.error(
              "the prefix \"%s\" is also that of \"%s\", so their tools would collide"
                  .formatted(upstream.prefix(), earlier.name()));
        }
      }
      upstreams.add(upstream);
    }
    return upstreams;
  }

  private UpstreamConfig upstream(Setting item) {
    item.withKeys(
        "name",
        "transport",
        "command",
        "args",
        "env",
        "cwd",
        "per_principal",
        "url",
        "headers",
        "prefix",
        "aliases",
        "timeout_seconds",
        "max_call_seconds");
    String name = item.require("name").as(UpstreamReader::namePart);
    String transport =
        item.get("transport")
            .choice(
                Map.of("stdio", "stdio", "http", "http", "sse", "sse"),
                item.get("url").absent() ? "stdio" : "http");
    Map<String, String> aliases = new LinkedHashMap<>();
    item.get("aliases")
        .entries()
        .forEach((tool, alias) -> aliases.put(tool, alias.as(UpstreamReader::namePart)));
    return new UpstreamConfig(
        name,
        item.get("prefix").absent() ? name + "_" : item.get("prefix").as(UpstreamReader::namePart),
        aliases,
        transport.equals("stdio") ? command(item) : remote(item, transport.equals("sse")),
        ConfigReader.duration(item.get("timeout_seconds"), Duration.ofSeconds(1), 300),
        ConfigReader.duration(item.get("max_call_seconds"), Duration.ofSeconds(1), 3600));
  }

  private UpstreamConfig.Command command(Setting item) {
    List<String> words = new ArrayList<>(List.of(item.require("command").text().strip()));
    if (words.getFirst().contains("/")) {
      words.set(0, ConfigReader.path(words.getFirst(), folder, environment).toString());
    }
    for (Setting argument : item.get("args").items()) {
      String word = argument.text();
      int equals = word.indexOf('=');
      note(
          equals > 0
              ? word.substring(0, equals)
              : words.getLast().startsWith("-") ? words.getLast() : "",
          word.substring(equals + 1));
      note("", word);
      words.add(word);
    }
    Map<String, String> variables = new LinkedHashMap<>(environment);
    variables.keySet().removeIf(variable -> !INHERITED.matcher(variable).matches());
    item.get("env").entries().forEach((variable, value) -> variables.put(variable, value.text("")));
    variables.forEach(this::note);
    return new UpstreamConfig.Command(
        words,
        variables,
        ConfigReader.path(item.get("cwd").text("."), folder, environment),
        item.get("per_principal").flag(false));
  }

  private UpstreamConfig.Remote remote(Setting item, boolean oldSse) {
    if (item.get("per_principal").flag(false)) {
      throw item.get("per_principal")
          .error("only a stdio upstream can be one process per principal");
    }
    URI url = item.require("url").as(ConfigReader::webAddress);
    note("", url.toString());
    Map<String, String> headers = new LinkedHashMap<>();
    if (url.getUserInfo() != null) {
      headers.put(
          "Authorization",
          "Basic "
              + Base64.getEncoder()
                  .encodeToString(url.getUserInfo().getBytes(StandardCharsets.UTF_8)));
    }
    item.get("headers")
        .entries()
        .forEach(
            (header, setting) -> {
              String value = setting.text("").strip();
              if (!header.matches("[\\w!#$%&'*+.^`|~-]+") || !value.matches("[ -~\\t]*")) {
                throw setting.error("a header's name and value must be plain ASCII on one line");
              }
              headers.put(header, value);
            });
    headers.forEach(
        (header, value) -> {
          if (!PUBLIC_HEADER.matcher(header).matches() || isSecret(header, value)) {
            secrets.add(value.replaceFirst("^[A-Za-z]+ +", ""));
          }
        });
    return new UpstreamConfig.Remote(url, headers, oldSse);
  }

  /** A value is a credential by its name, by its place in a URL, or by its format. */
  private void note(String name, String value) {
    if (isSecret(name, value) && !value.startsWith("--")) {
      secrets.add(value);
    }
    for (Matcher part = URL_PARTS.matcher(value); part.find(); ) {
      if (part.group(1) != null || isSecret(part.group(2), part.group(3))) {
        secrets.add(part.group(1) != null ? part.group(1) : part.group(3));
      }
    }
    scanner
        .scan(value)
        .findings()
        .forEach(found -> secrets.add(value.substring(found.start(), found.end())));
  }

  private static boolean isSecret(String name, String value) {
    return SECRET_NAME.matcher(name).matches()
        || (SUGGESTIVE_NAME.matcher(name).matches() && RANDOM_LOOKING.matcher(value).matches());
  }

  private static String namePart(String typed) {
    if (!typed.matches("[A-Za-z0-9_-]{0,48}")) {
      throw new IllegalArgumentException(
          "\"" + typed + "\" must be at most 48 letters, digits, _ and -");
    }
    return typed;
  }
}
