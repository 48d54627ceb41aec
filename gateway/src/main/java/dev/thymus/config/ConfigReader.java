package dev.thymus.config;

import dev.thymus.log.Log;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Principal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Turns the file and the environment, which overrides it, into a {@link Config}. */
final class ConfigReader {
  private final ConfigSource source;
  private final Setting root;
  private final Path folder;

  ConfigReader(ConfigSource source, Setting root) {
    this.source = source;
    this.root =
        root.withKeys(
            "listen",
            "admin_listen",
            "admin_key",
            "default_principal",
            "instructions",
            "session_timeout_minutes",
            "disable_localhost_protection",
            "allowed_hosts",
            "allowed_origins",
            "data_dir",
            "audit_db",
            "keys_file",
            "public_url",
            "max_message_mb",
            "recorded_kb",
            "gsep_tools",
            "genomes",
            "upstreams",
            "providers",
            "principals",
            "policy",
            "detectors",
            "notifications");
    Path file = source.file();
    folder =
        file == null
            ? Path.of("").toAbsolutePath()
            : file.toAbsolutePath().resolveSibling("").normalize();
  }

  static Path defaultDataFolder(Map<String, String> environment) {
    return path(
        Setting.variable("GSEP_STORAGE_PATH", environment).text("~/.thymus"),
        Path.of(""),
        environment);
  }

  static Path path(String text, Path base, Map<String, String> environment) {
    Path home =
        Path.of(Setting.variable("HOME", environment).text(System.getProperty("user.home")));
    Path path =
        text.equals("~")
            ? home
            : text.startsWith("~/") ? home.resolve(text.substring(2)) : base.resolve(text);
    return path.toAbsolutePath().normalize();
  }

  static URI webAddress(String text) {
    try {
      URI url = new URI(text.strip());
      if (url.getHost() != null
          && List.of("http", "https")
              .contains(String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT))) {
        return url;
      }
      throw new IllegalArgumentException(
          "expected a URL that starts with http:// or https:// and names a host");
    } catch (URISyntaxException e) {
      // The URL itself may hold a credential, so it is not repeated.
      throw new IllegalArgumentException(
          "not a valid URL: " + e.getReason() + " at character " + e.getIndex(), e);
    }
  }

  Config read() {
    PolicyReader policy = new PolicyReader(root.get("policy"), root.get("detectors"));
    UpstreamReader upstreamReader = new UpstreamReader(folder, source.environment());
    List<UpstreamConfig> upstreams = upstreamReader.read(root.get("upstreams"));
    Config.Storage storage = storage();
    Config.Access access = access();
    Config.Approving approving = approving(root.get("policy"));
    List<String> secrets = new ArrayList<>(upstreamReader.secrets());
    ModelsReader modelsReader = new ModelsReader(root, source.environment(), serving());
    Models models = modelsReader.read();
    secrets.addAll(modelsReader.secrets());
    secrets.addAll(
        List.of(storage.masterKey(), access.adminKey(), access.appKey(), approving.slackWebhook()));
    return new Config(
        source.file() == null ? null : source.file().toAbsolutePath().normalize(),
        storage,
        serving(),
        access,
        root.get("instructions").text(""),
        upstreams,
        root.get("gsep_tools").flag(upstreams.isEmpty()),
        GenomeConfig.read(root.get("genomes"), source.environment()),
        models,
        policy.read(),
        duration(root.get("policy").get("shared_taint_idle_hours"), Duration.ofHours(1), 12),
        approving,
        new Credentials(secrets),
        variable("GSEP_LOG_LEVEL")
            .choice(
                Map.of(
                    "silent", Log.Level.SILENT, "info", Log.Level.INFO, "debug", Log.Level.DEBUG),
                Log.Level.INFO));
  }

  /** Zero means the default, as in Steiner's files. */
  static Duration duration(Setting setting, Duration unit, double fallback) {
    double amount = setting.number(0);
    return Duration.ofMillis((long) ((double) unit.toMillis() * (amount == 0 ? fallback : amount)));
  }

  private Config.Storage storage() {
    Setting keysFile = root.get("keys_file");
    if (!keysFile.text("").isEmpty() && Files.exists(path(keysFile))) {
      throw keysFile.error(
          path(keysFile)
              + " is another program's file, and was left untouched. Thymus keeps keys in its store: remove this line and issue new ones with `thymus keygen`.");
    }
    Setting dataDir = root.get("data_dir");
    boolean fromFile = variable("GSEP_STORAGE_PATH").absent() && !dataDir.text("").isEmpty();
    Path data = fromFile ? path(dataDir) : defaultDataFolder(source.environment());
    Setting masterKey = variable("THYMUS_MASTER_KEY");
    if (!masterKey.absent() && masterKey.text().length() < 16) {
      throw masterKey.error("must be at least 16 characters long");
    }
    return new Config.Storage(
        path("~", folder, source.environment()),
        data,
        root.get("audit_db").text("").isEmpty()
            ? data.resolve("thymus.db")
            : path(root.get("audit_db")),
        masterKey.text(""),
        (int) Math.min(root.get("recorded_kb").count(16) << 10, 1 << 30));
  }

  private Config.Serving serving() {
    Address listen = address(root.get("listen"), source.gsepForm() ? 3100 : 8385);
    Setting port = variable("GSEP_HTTP_PORT");
    listen =
        new Address(
            variable("GSEP_HTTP_HOST").text(listen.host()),
            port.absent() ? listen.port() : port.as(Address::parse).port());
    Setting publicUrl = root.get("public_url");
    Setting sessionTtl = variable("GSEP_SESSION_TTL_MS");
    Setting messageLimit = root.get("max_message_mb");
    if (messageLimit.number(32) == 0 || messageLimit.number(32) > 256) {
      throw messageLimit.error("must be more than 0 and at most 256");
    }
    return new Config.Serving(
        listen,
        address(root.get("admin_listen"), 8386),
        publicUrl.text("").isEmpty()
            ? ""
            : publicUrl.as(ConfigReader::webAddress).toString().replaceAll("/+$", ""),
        !root.get("disable_localhost_protection").flag(false),
        names(
            Stream.concat(
                root.get("allowed_hosts").items().stream().map(Setting::text),
                Arrays.stream(variable("THYMUS_ALLOWED_HOSTS").text("").split("[,\\s]")))),
        names(root.get("allowed_origins").items().stream().map(Setting::text)),
        sessionTtl.absent()
            ? duration(root.get("session_timeout_minutes"), Duration.ofMinutes(1), 30)
            : duration(sessionTtl, Duration.ofMillis(1), 1_800_000),
        duration(variable("GSEP_SESSION_CLEANUP_INTERVAL_MS"), Duration.ofMillis(1), 60_000),
        Math.clamp(variable("GSEP_MAX_SESSIONS").count(500), 1, Integer.MAX_VALUE),
        (int) (messageLimit.number(32) * (1 << 20)));
  }

  private Config.Access access() {
    Map<String, Principal> principals = PolicyReader.principals(root.get("principals"));
    Setting named = root.get("default_principal");
    if (!named.text("").isEmpty() && !principals.containsKey(named.text())) {
      throw named.error(
          "there is no principal \"%s\"; did you mean \"%s\"?"
              .formatted(named.text(), Spelling.nearest(named.text(), principals.keySet())));
    }
    Setting appKey = variable("THYMUS_API_KEY");
    if (!appKey.absent() && !principals.containsKey("app")) {
      throw appKey.error("it is a key for the principal \"app\", which is not under principals");
    }
    Setting check = variable("GSEP_KEY_VALIDATION_URL");
    if (!check.absent() && !principals.containsKey("app")) {
      throw check.error(
          "its keys get the settings of the principal \"app\", which is not under principals");
    }

    return new Config.Access(
        principals,
        named.text("local"),
        variable("GSEP_HTTP_AUTH_REQUIRED").flag(true),
        root.get("admin_key").text(""),
        appKey.text(""),
        new Config.KeyCheck(
            check.absent() ? "" : check.as(ConfigReader::webAddress).toString(),
            variable("GSEP_HTTP_AUTH_FAIL_OPEN").flag(false)));
  }

  private Config.Approving approving(Setting policy) {
    Setting slack =
        root.get("notifications").withKeys("slack_webhook_url").get("slack_webhook_url");
    return new Config.Approving(
        duration(policy.get("approval_timeout_seconds"), Duration.ofSeconds(1), 600),
        Duration.ofMillis((long) (policy.get("approval_wait_seconds").number(45) * 1000)),
        policy.get("approval_forms").flag(true),
        slack.text("").isEmpty() ? "" : slack.as(ConfigReader::webAddress).toString());
  }

  private static Address address(Setting setting, int defaultPort) {
    return setting.text("").isEmpty()
        ? new Address("127.0.0.1", defaultPort)
        : setting.as(Address::parse);
  }

  private static List<String> names(Stream<String> typed) {
    return typed
        .map(name -> name.strip().toLowerCase(Locale.ROOT).replaceAll("/+$", ""))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private Path path(Setting setting) {
    return setting.as(text -> path(text, folder, source.environment()));
  }

  private Setting variable(String name) {
    return Setting.variable(name, source.environment());
  }
}
