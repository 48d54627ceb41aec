package dev.thymus.mcp.inbound;

import dev.thymus.checkpoint.Event;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Flight;
import dev.thymus.mcp.upstream.Link;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that upstreams have started. Each belongs to one principal, and what it yields is a
 * result of the call that began it.
 */
final class Tasks {
  private static final String ID = "taskId";
  private static final int MOST_TASKS = 10_000;
  private static final int MOST_LISTED = 100;

  private final Runner runner;
  private final Map<Key, Task> tasks = new LinkedHashMap<>();

  /** The id is the upstream's own, unless another upstream has given the principal the same one. */
  private record Key(String principal, String id) {}

  private record Task(
      String id,
      String upstreamId,
      Link link,
      long life,
      Origin origin,
      Event.Call cause,
      @Nullable Session session) {
    boolean isLive() {
      return life == link.life();
    }
  }

  Tasks(Runner runner) {
    this.runner = runner;
  }

  /** Notes a task that the result creates, and names any task in it as the client knows it. */
  JsonObject track(Exchange exchange, Route route, JsonObject result) {
    if (route.method().startsWith("tasks/")) {
      return renamed(result, exchange.params().text(ID, ""));
    }
    String upstreamId =
        "task".equals(result.text(Dialect.RESULT_TYPE))
            ? result.text(ID)
            : route.params().has("task") ? result.child("task").text(ID) : null;
    if (upstreamId == null) {
      return result;
    }
    String principal = exchange.origin.principal().name();
    tasks
        .values()
        .removeIf(
            old ->
                !old.isLive()
                    || (old.link().equals(route.link()) && old.upstreamId().equals(upstreamId)));
    Task other = tasks.get(new Key(principal, upstreamId));
    String id = other == null ? upstreamId : route.link().name() + ":" + upstreamId;
    tasks.put(
        new Key(principal, id),
        new Task(
            id,
            upstreamId,
            route.link(),
            route.link().life(),
            exchange.origin,
            route.cause(),
            exchange.session));
    if (tasks.size() > MOST_TASKS) {
      tasks.remove(tasks.keySet().iterator().next());
    }
    return renamed(result, id);
  }

  Route route(Exchange exchange) {
    Client client = exchange.client;
    if (client.revision().stateless()
        && !client.capabilities().child("extensions").has(Meta.TASKS_EXTENSION)) {
      throw RpcException.missingCapability(
          Json.object("extensions", Json.object(Meta.TASKS_EXTENSION, JsonObject.EMPTY)), "tasks");
    }
    JsonObject params = Meta.withoutProtocol(exchange.params());
    Task task = tasks.get(new Key(exchange.origin.principal().name(), params.text(ID, "")));
    if (task == null || !task.isLive()) {
      throw new RpcException(
          RpcException.INVALID_PARAMS,
          "Task not found: it is unknown, another principal's, or from before a restart");
    }
    Event.Call call =
        new Event.Call(
            exchange.origin.principal(),
            task.cause().tool(),
            JsonObject.EMPTY,
            params.without(ID),
            Event.Call.Part.FOLLOW_UP,
            false);
    return new Route(
        task.link(),
        exchange.request.method(),
        params.with(ID, task.upstreamId()),
        call,
        task.cause());
  }

  /**
   * An upstream's own list would show every principal's tasks, so each of ours is looked up
   * instead.
   */
  Future<JsonObject> list(Origin origin) {
    List<Future<JsonObject>> states =
        List.copyOf(tasks.values()).reversed().stream()
            .filter(
                task ->
                    task.origin().principal().name().equals(origin.principal().name())
                        && task.isLive()
                        && !task.link().stateless())
            .limit(MOST_LISTED)
            .map(
                task ->
                    task.link()
                        .send(new Flight("tasks/get", Json.object(ID, task.upstreamId())))
                        .timeout(5, TimeUnit.SECONDS)
                        .compose(response -> checked(origin, task, response.result())))
            .toList();
    return Future.join(states)
        .transform(
            _ ->
                Future.succeededFuture(
                    Json.object(
                        "tasks",
                        states.reversed().stream()
                            .map(Future::result)
                            .filter(Objects::nonNull)
                            .toList())));
  }

  /** Passes a change of status to the session that started the task. */
  void hear(Link link, Message.Notification status) {
    for (Task task : tasks.values()) {
      Session session = task.session();
      if (session != null
          && task.isLive()
          && task.link().equals(link)
          && task.upstreamId().equals(status.params().text(ID))) {
        checked(task.origin(), task, status.params())
            .onSuccess(
                params ->
                    session.listener.send.accept(
                        new Message.Notification(status.method(), params)));
      }
    }
  }

  private Future<JsonObject> checked(Origin origin, Task task, JsonObject state) {
    return runner
        .interim(origin, task.cause(), state)
        .map(delivery -> renamed(Refusal.unless(delivery), task.id()));
  }

  private static JsonObject renamed(JsonObject result, String id) {
    JsonObject named = result.has(ID) ? result.with(ID, id) : result;
    named =
        named.child("task").has(ID) ? named.with("task", named.child("task").with(ID, id)) : named;
    JsonObject related = named.child(Meta.KEY).child(Meta.RELATED_TASK);
    return related.has(ID) ? Meta.with(named, Meta.RELATED_TASK, related.with(ID, id)) : named;
  }
}
