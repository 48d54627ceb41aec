package dev.thymus.llm.reply;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.ModelException;
import dev.thymus.provider.Usage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads one reply into {@link ReplyEvents}, and gives the provider's own frames back with the text
 * that those release. From the first tool call, or the first sign of the end, frames are held until
 * {@link #release}. A reply that makes no sense, or reports an error, throws {@link
 * ModelException}.
 */
public abstract sealed class ReplyReader permits ChatReader, ResponsesReader, MessagesReader {
  private static final byte[] DONE = "[DONE]".getBytes(StandardCharsets.UTF_8);

  final ReplyEvents events;
  final List<Frame> held = new ArrayList<>(0);
  String id = "";
  String model = "";
  Usage usage = Usage.NONE;
  Stop stop = Stop.DONE;
  boolean holding;
  boolean ended;

  /** The bytes of the frames that are held or were gathered into a call. */
  long kept;

  private final Consumer<Frame> out;
  private @Nullable Frame failure;

  ReplyReader(ReplyEvents events, Consumer<Frame> out) {
    this.events = events;
    this.out = out;
  }

  /** The request is the client's own, as it was sent. */
  public static ReplyReader of(
      Protocol protocol, JsonObject request, ReplyEvents events, Consumer<Frame> out) {
    return switch (protocol) {
      case CHAT -> new ChatReader(request, events, out);
      case RESPONSES -> new ResponsesReader(request, events, out);
      case MESSAGES -> new MessagesReader(events, out);
    };
  }

  /** Reads a reply that is not streamed, and returns it with the text that was released. */
  public abstract JsonObject whole(JsonObject body);

  /** Reads the next event of a stream. */
  public void accept(String name, byte[] data) {
    if (Arrays.equals(data, DONE)) {
      held.add(Frame.DONE);
      close(true);
    } else if (Json.parse(data) instanceof JsonObject object) {
      Frame frame = new Frame(name.equals("message") ? "" : name, object);
      if (name.equals("error")
          || object.text("type", "").equals("error")
          || (object.has("error") && object.get("error") != Json.Literal.NULL)) {
        throw failed(frame, object.has("error") ? object.child("error") : object);
      }
      read(frame, object);
      kept += holding ? data.length : 0;
    } else {
      throw broken("an event is not a JSON object");
    }
  }

  /**
   * The stream is over.
   *
   * @param announced whether the provider said so
   */
  public void close(boolean announced) {
    if (!ended) {
      throw broken("the stream ended before the reply did");
    }
  }

  /** Whether the provider has said all that it will. */
  public boolean ended() {
    return ended;
  }

  public long kept() {
    return kept;
  }

  /** The provider's id for the reply, or "". */
  public String id() {
    return id;
  }

  public Usage usage() {
    return usage;
  }

  public Stop stop() {
    return stop;
  }

  /** The provider's own report of an error, if that is what ended the stream. */
  public @Nullable Frame failure() {
    return failure;
  }

  /** Sends what was held, with Thymus's additions to the last of it. */
  public void release(UnaryOperator<JsonObject> sign) {
    int last = held.size() - 1;
    while (last > 0 && !signs(held.get(last))) {
      last--;
    }
    for (int i = 0; i < held.size(); i++) {
      Frame frame = held.get(i);
      send(
          i == last && frame.data() instanceof JsonObject data
              ? frame.with(signed(data, sign))
              : frame);
    }
  }

  /**
   * Drops what was held, closes what the client has seen opened, and gives a writer that goes on
   * from there.
   */
  public abstract ReplyWriter takeOver(Consumer<Frame> to);

  abstract void read(Frame frame, JsonObject data);

  boolean signs(Frame frame) {
    return frame.data() instanceof JsonObject;
  }

  JsonObject signed(JsonObject data, UnaryOperator<JsonObject> sign) {
    return sign.apply(data);
  }

  void send(Frame frame) {
    out.accept(frame);
  }

  void pass(Frame frame) {
    if (holding) {
      held.add(frame);
    } else {
      send(frame);
    }
  }

  /** Takes the id, the model and the usage from whatever has them. */
  void note(JsonObject holder) {
    id = id.isEmpty() ? holder.text("id", "") : id;
    model = model.isEmpty() ? holder.text("model", "") : model;
    if (holder.get("usage") instanceof JsonObject figures) {
      usage = usage.atLeast(Usage.of(figures));
    }
  }

  ModelException failed(Frame report, Json error) {
    failure = report;
    return new ModelException(
        502,
        error.text("code", error.text("type", "provider_error")),
        error.text("message", "The provider reported an error."));
  }

  static ModelException broken(String problem) {
    return new ModelException(
        502, "provider_error", "The provider's reply is broken: " + problem + ".");
  }

  /** The holder with each object of the list under the key changed. */
  static JsonObject each(JsonObject holder, String key, Step step) {
    if (!(holder.get(key) instanceof Json.Array(List<Json> items))) {
      return holder;
    }
    List<Json> changed = new ArrayList<>(items.size());
    for (Json item : items) {
      if (!(item instanceof JsonObject object)) {
        throw broken("an item of \"" + key + "\" is not an object");
      }
      changed.add(step.apply(changed.size(), object));
    }
    return holder.with(key, new Json.Array(changed));
  }

  /** A change to one item of a list. */
  interface Step {
    JsonObject apply(int index, JsonObject item);
  }
}
