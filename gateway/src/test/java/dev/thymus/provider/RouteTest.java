package dev.thymus.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thymus.config.Config;
import dev.thymus.config.ConfigSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Routes are only worked out here. No request is sent. */
class RouteTest {
  @TempDir Path home = Path.of("");

  @ParameterizedTest
  @CsvSource({
    "OPENAI_API_KEY=k ANTHROPIC_API_KEY=k, gpt-5, gpt-5 at openai",
    "OPENAI_API_KEY=k ANTHROPIC_API_KEY=k, default, claude-sonnet-4-6 at anthropic",
    "OPENAI_API_KEY=k ANTHROPIC_API_KEY=k GSEP_MODEL=gpt-5, '', gpt-5 at openai",
    "ANTHROPIC_API_KEY=k, gpt-5, claude-sonnet-4-6 at anthropic",
    "ANTHROPIC_API_KEY=k, llama3:8b, claude-sonnet-4-6 at anthropic",
    "ANTHROPIC_API_KEY=k OLLAMA_HOST=box.invalid, llama3:8b, llama3:8b at ollama",
    "GEMINI_API_KEY=k GSEP_MODEL=gemini-x, sonar, gemini-x at gemini",
    "OPENAI_API_KEY=k OPENAI_BASE_URL=http://box.invalid/v1, qwen3, qwen3 at openai",
    "OPENAI_API_KEY=k, a-new-model, a-new-model at openai"
  })
  void aModelGoesToItsProviderOrElseToTheDefault(String variables, String model, String route)
      throws IOException {
    assertThat(Route.to(config("", variables).models(), "app", model)).hasToString(route);
  }

  @Test
  void aListedProviderTakesItsModelsFirstAndItsKeysStayIn() throws IOException {
    Config config =
        config(
            "providers: [{name: own, url: 'http://box.invalid/api/', api_key: own-key-123, models: [claude-x]}]",
            "ANTHROPIC_API_KEY=other-key-456");
    Route route = Route.to(config.models(), "app", "claude-x");
    assertThat(route.provider().url()).hasToString("http://box.invalid/api");
    assertThat(config.credentials().redact("own-key-123 other-key-456"))
        .isEqualTo("[redacted] [redacted]");
  }

  @Test
  void aBaseUrlThatPointsBackAtThymusIsRefused() throws IOException {
    Config config =
        config(
            "listen: 127.0.0.1:9123",
            "ANTHROPIC_API_KEY=k ANTHROPIC_BASE_URL=http://localhost:9123");
    assertThatThrownBy(config.models()::refuseLoops).hasMessageContaining("points back at Thymus");
    assertThatThrownBy(() -> Route.to(config.models(), "app", ""))
        .hasMessageContaining("points back at Thymus");
  }

  @Test
  void aProviderThatIsNotSetUpSaysWhatToSet() throws IOException {
    Config config = config("", "OPENAI_API_KEY=k");
    assertThatThrownBy(() -> Route.through(config.models(), "app", "anthropic", null))
        .hasMessageContaining("ANTHROPIC_API_KEY");
    assertThat(Route.through(config.models(), "app", "anthropic", "mine").key()).isEqualTo("mine");
  }

  private Config config(String yaml, String variables) throws IOException {
    Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString()));
    for (String variable : variables.split(" ", -1)) {
      environment.put(variable.split("=", 2)[0], variable.split("=", 2)[1]);
    }
    return new ConfigSource(
            Files.writeString(home.resolve("thymus.yaml"), yaml), environment, false)
        .load();
  }
}
