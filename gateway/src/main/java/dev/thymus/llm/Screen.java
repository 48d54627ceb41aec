package dev.thymus.llm;

import dev.thymus.checkpoint.ReplyWatch;
import dev.thymus.json.Json;
import dev.thymus.llm.reply.ReplyEvents;
import dev.thymus.llm.request.Parts;
import dev.thymus.provider.ModelException;
import dev.thymus.runner.ToolUse;
import dev.thymus.store.Tokens;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Passes a reply's text through the checkpoint as it comes, and gathers what is judged at its end.
 */
final class Screen implements ReplyEvents {
  private static final int MOST_OPEN_TEXTS = 256;
  private static final int MOST_RULINGS = 16;

  private final Supplier<ReplyWatch> watches;
  private final Consumer<String> onText;
  private final int keeps;
  private final Map<Long, ReplyWatch> open = new HashMap<>(2);
  private final List<Ruling> rulings = new ArrayList<>(0);
  private final List<ToolUse> calls = new ArrayList<>(0);
  private final Map<String, StringBuilder> results = new LinkedHashMap<>(0);
  private final StringBuilder released = new StringBuilder(0);
  private long characters;
  private long gathered;
  private boolean stopped;

  /** It keeps about so many characters of the text that it releases, and gives all to onText. */
  Screen(Supplier<ReplyWatch> watches, int keeps, Consumer<String> onText) {
    this.watches = watches;
    this.keeps = keeps;
    this.onText = onText;
  }

  @Override
  public String text(long lane, String chunk) {
    if (chunk.isEmpty() || stopped) {
      return "";
    }
    characters += chunk.length();
    ReplyWatch watch = open.computeIfAbsent(lane, _ -> watches.get());
    if (open.size() > MOST_OPEN_TEXTS) {
      throw new ModelException(502, "provider_error", "The reply has too many texts open at once.");
    }
    String text = release(watch.accept(chunk));
    if (watch.stopped()) {
      open.remove(lane);
      close(watch);
    }
    return text;
  }

  @Override
  public String endText(long lane) {
    ReplyWatch watch = stopped ? null : open.remove(lane);
    if (watch == null) {
      return "";
    }
    String text = release(watch.finish());
    close(watch);
    return text;
  }

  @Override
  public String wholeText(String text) {
    if (text.isEmpty() || stopped) {
      return "";
    }
    characters += text.length();
    ReplyWatch watch = watches.get();
    String safe = release(watch.whole(text));
    close(watch);
    return safe;
  }

  @Override
  public boolean flagged() {
    return !verdict().rulings().isEmpty();
  }

  @Override
  public void call(ToolUse call) {
    calls.add(call);
  }

  @Override
  public void ran(String tool, Json result) {
    String text = Parts.readable(result);
    gathered += text.length();
    results.computeIfAbsent(tool, _ -> new StringBuilder()).append(text).append('\n');
  }

  /** Gives an id to each call whose provider gave it none, or another's. */
  void identifyCalls() {
    Set<String> ids = new HashSet<>();
    calls.replaceAll(
        call ->
            !call.id().isEmpty() && ids.add(call.id())
                ? call
                : new ToolUse(
                    "call_" + Tokens.random(12), call.name(), call.input(), call.signature()));
  }

  /** Whether the rest of the reply is withheld. */
  boolean stopped() {
    return stopped;
  }

  /** Of the text so far. */
  Verdict verdict() {
    List<Ruling> all = new ArrayList<>(rulings);
    open.values().forEach(watch -> all.addAll(watch.rulings()));
    return new Verdict(all);
  }

  List<ToolUse> calls() {
    return calls;
  }

  /** What the provider's own tools brought in, by tool. */
  Map<String, StringBuilder> results() {
    return results;
  }

  String released() {
    return released.toString();
  }

  /** How much text the model wrote. */
  long characters() {
    return characters;
  }

  /** How much it holds of the results of the provider's tools. */
  long gathered() {
    return gathered;
  }

  private String release(String text) {
    if (!text.isEmpty()) {
      if (released.length() <= keeps) {
        released.append(text);
      }
      onText.accept(text);
    }
    return text;
  }

  private void close(ReplyWatch watch) {
    stopped = watch.stopped();
    if (stopped || rulings.size() < MOST_RULINGS) {
      rulings.addAll(watch.rulings());
    }
  }
}
