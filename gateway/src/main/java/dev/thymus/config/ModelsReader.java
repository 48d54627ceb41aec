package dev.thymus.config;

import static dev.thymus.config.ProviderConfig.Protocol.CHAT;
import static dev.thymus.config.ProviderConfig.Protocol.MESSAGES;
import static dev.thymus.config.ProviderConfig.Protocol.RESPONSES;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.policy.Globs;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads {@code providers}, the providers' variables and each principal's share of models. */
final class ModelsReader {
  private static final String OLLAMA = "ollama";
  private static final int OLLAMA_PORT = 11434;
  private static final Map<String, Protocol> PROTOCOLS =
      Map.of("chat", CHAT, "responses", RESPONSES, "messages", MESSAGES);
  private static final Known OTHER = new Known("", "", "", "", "", "", List.of(CHAT));

  /** In the order in which the first that is set becomes the default. */
  private static final List<Known> KNOWN =
      List.of(
          new Known(
              "anthropic",
              "ANTHROPIC_API_KEY",
              "ANTHROPIC_BASE_URL",
              "https://api.anthropic.com",
              "claude*",
              "claude-sonnet-4-6",
              List.of(MESSAGES)),
          new Known(
              "openai",
              "OPENAI_API_KEY",
              "OPENAI_BASE_URL",
              "https://api.openai.com/v1",
              "gpt-* !gpt-oss* chatgpt-* codex-* o1* o3* o4* ft:*",
              "gpt-4o-mini",
              List.of(CHAT, RESPONSES)),
          new Known(
              "gemini",
              "GEMINI_API_KEY",
              "",
              "https://generativelanguage.googleapis.com/v1beta/openai",
              "gemini* models/gemini*",
              "gemini-flash-latest",
              List.of(CHAT)),
          new Known(
              "perplexity",
              "PERPLEXITY_API_KEY",
              "",
              "https://api.perplexity.ai",
              "sonar*",
              "sonar",
              List.of(CHAT)),
          new Known(
              OLLAMA,
              "",
              "OLLAMA_HOST",
              "localhost",
              "llama* mistral* qwen* gemma* phi* deepseek* gpt-oss* *:*",
              "llama3.1",
              List.of(CHAT, MESSAGES)));

  private final Setting root;
  private final Map<String, String> environment;
  private final Config.Serving serving;
  private final List<String> secrets = new ArrayList<>();

  private record Known(
      String name,
      String keyVariable,
      String urlVariable,
      String url,
      String models,
      String model,
      List<Protocol> protocols) {}

  ModelsReader(Setting root, Map<String, String> environment, Config.Serving serving) {
    this.root = root;
    this.environment = environment;
    this.serving = serving;
  }

  /** The keys that {@link #read} met. */
  List<String> secrets() {
    return secrets;
  }

  Models read() {
    Map<String, ProviderConfig> providers = new LinkedHashMap<>();
    List<String> defaults = new ArrayList<>();
    for (Setting item : root.get("providers").items()) {
      item.withKeys(
          "name", "url", "api_key", "headers", "protocols", "models", "default_model", "default");
      String name = item.require("name").text().strip();
      Known known = KNOWN.stream().filter(k -> k.name().equals(name)).findAny().orElse(OTHER);
      if (providers.put(name, provider(name, known, item)) != null) {
        throw item.error("there are two providers named \"" + name + "\"");
      } else if (item.get("default").flag(false)) {
        defaults.add(name);
      }
    }
    KNOWN.stream().filter(this::isSet).forEach(known -> defaults.add(known.name()));
    defaults.addAll(providers.keySet());
    defaults.add(OLLAMA);
    for (Known known : KNOWN) {
      providers.computeIfAbsent(known.name(), name -> provider(name, known, variable("")));
    }
    return new Models(
        List.copyOf(providers.values()),
        Objects.requireNonNull(providers.get(defaults.getFirst())),
        variable("GSEP_MODEL").text(""),
        quotas(),
        variable("GSEP_GATEWAY_ENABLED").flag(true),
        variable("GSEP_GATEWAY_AUTH_REQUIRED").or(variable("GSEP_HTTP_AUTH_REQUIRED")).flag(true));
  }

  private boolean isSet(Known known) {
    return !variable(known.name().equals(OLLAMA) ? known.urlVariable() : known.keyVariable())
        .absent();
  }

  private ProviderConfig provider(String name, Known known, Setting item) {
    Setting address =
        known.equals(OTHER)
            ? item.require("url")
            : variable(known.urlVariable()).or(item.get("url"));
    URI url =
        address.absent() ? base(known, known.url()) : address.as(text -> base(known, text.strip()));
    String key = headerValue(variable(known.keyVariable()).or(item.get("api_key")));
    secrets.add(key);
    Map<String, String> headers = new LinkedHashMap<>();
    item.get("headers")
        .entries()
        .forEach(
            (header, value) -> {
              if (!header.matches("[\\w-]+")) {
                throw value.error("this is not a valid name for a header");
              }
              headers.put(header, headerValue(value));
              if (header.matches("(?i).*(key|token|secret|auth).*")) {
                secrets.add(headerValue(value).replaceFirst("^\\w+ ", ""));
              }
            });
    List<Protocol> protocols =
        item.get("protocols").items().stream().map(word -> word.choice(PROTOCOLS, CHAT)).toList();
    return new ProviderConfig(
        name,
        url,
        key,
        headers,
        protocols.isEmpty() ? known.protocols() : protocols,
        item.get("models").absent()
            ? Globs.of(known.models().split(" "))
            : PolicyReader.globs(item.get("models")),
        item.get("default_model").text(known.model()),
        !item.absent() || isSet(known),
        name.equals("perplexity"),
        pointsBack(url));
  }

  private static String headerValue(Setting setting) {
    String value = setting.text("").strip();
    if (value.chars().anyMatch(c -> c < ' ' || c > '~')) {
      throw setting.error("it holds a character that cannot stand in an HTTP header");
    }
    return value;
  }

  /** Anthropic's and Ollama's own clients take an address without the version, and so does this. */
  private static URI base(Known known, String text) {
    boolean bare = known.name().equals(OLLAMA) && !text.contains("://");
    URI url = ConfigReader.webAddress(bare ? "http://" + text : text);
    if (url.getRawUserInfo() != null) {
      throw new IllegalArgumentException(
          "put credentials under api_key or headers, not in the URL");
    }
    String path = url.getRawPath().replaceAll("/+$", "");
    return URI.create(
        url.getScheme().toLowerCase(Locale.ROOT)
            + "://"
            + url.getRawAuthority()
            + (bare && url.getPort() < 0 ? ":" + OLLAMA_PORT : "")
            + path
            + (known.protocols().contains(MESSAGES) && !path.endsWith("/v1") ? "/v1" : "")
            + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
  }

  private boolean pointsBack(URI url) {
    String host = url.getHost().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
    boolean here =
        host.startsWith("127.")
            || Stream.of("localhost", "::1", "::", "0.0.0.0", serving.listen().host())
                .anyMatch(host::equals);
    return (here && url.getPort() == serving.listen().port())
        || url.toString().equals(serving.publicUrl() + "/v1");
  }

  private Map<String, Models.Quota> quotas() {
    Map<String, Models.Quota> quotas = new HashMap<>();
    for (Setting item : root.get("principals").items()) {
      quotas.put(
          item.require("name").text().strip(),
          new Models.Quota(
              PolicyReader.globs(item.get("models")), item.get("tokens_per_day").count(0)));
    }
    return quotas;
  }

  private Setting variable(String name) {
    return Setting.variable(name, environment);
  }
}
