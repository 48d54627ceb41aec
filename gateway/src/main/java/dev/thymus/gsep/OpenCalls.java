package dev.thymus.gsep;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Origin;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that {@code gsep_before_tool} let through, until their results are handed in. */
final class OpenCalls {
  private static final int MOST_CHARACTERS = 4 << 20;
  private static final int CHARACTERS_EACH = 500;

  private final Map<Key, Open> open =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(Duration.ofMinutes(15))
          .maximumWeight(MOST_CHARACTERS)
          .weigher(
              (Key _, Open call) ->
                  CHARACTERS_EACH + call.latest().call().arguments().toString().length())
          .build()
          .asMap();

  private record Key(String principal, String conversation, String tool) {
    Key(Origin origin, String tool) {
      this(origin.principal().name(), origin.conversation(), tool);
    }
  }

  /**
   * The open calls to one tool.
   *
   * @param alone false when calls overlapped, so that a result may be another's than the latest
   */
  record Open(Admission.Admitted latest, int count, boolean alone) {}

  void add(Admission.Admitted call) {
    open.merge(
        new Key(call.origin(), call.call().tool().name()),
        new Open(call, 1, true),
        (earlier, _) -> new Open(call, earlier.count() + 1, false));
  }

  @Nullable Open take(Origin origin, String tool) {
    Key key = new Key(origin, tool);
    Open calls = open.remove(key);
    if (calls != null && calls.count() > 1) {
      open.put(key, new Open(calls.latest(), calls.count() - 1, false));
    }
    return calls;
  }
}
