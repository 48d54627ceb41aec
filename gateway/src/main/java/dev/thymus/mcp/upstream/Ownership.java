package dev.thymus.mcp.upstream;

import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.runner.Origin;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Works out whose request caused a message that came on a channel which all callers share. It would
 * rather name nobody than the wrong caller.
 */
final class Ownership {
  /** A server may go on for a moment with a request that was cancelled. */
  private static final long AFTERLIFE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Collection<Flight> flights;
  private final Set<String> principals = new HashSet<>();
  private final Map<Origin, Long> abandonedAt = new HashMap<>();

  Ownership(Collection<Flight> flights) {
    this.flights = flights;
  }

  void sent(Flight flight) {
    if (flight.requester != null && principals.size() < 2) {
      principals.add(flight.requester.origin().principal().name());
    }
  }

  boolean servesOnePrincipal() {
    return principals.size() == 1;
  }

  @Nullable String solePrincipal() {
    return servesOnePrincipal() ? principals.iterator().next() : null;
  }

  void abandoned(Flight flight) {
    forgetOld();
    if (flight.requester != null) {
      abandonedAt.put(flight.requester.origin(), System.nanoTime());
    }
  }

  @Nullable Flight ownerOf(JsonObject params) {
    List<Flight> calls = flights.stream().filter(flight -> flight.requester != null).toList();
    String task = params.child(Meta.KEY).child(Meta.RELATED_TASK).text("taskId");
    if (task != null) {
      return calls.stream()
          .filter(
              flight ->
                  flight.method.equals("tasks/result") && task.equals(flight.params.text("taskId")))
          .findFirst()
          .orElse(null);
    }
    forgetOld();
    if (calls.isEmpty() || !fromOneConversation(calls)) {
      return null;
    }
    // A request that waits for an answer is seldom the one that asks again.
    List<Flight> working = calls.stream().filter(flight -> flight.openQuestions == 0).toList();
    List<Flight> likely = working.isEmpty() ? calls : working;
    return likely.stream().map(flight -> requesterOf(flight).client()).distinct().count() == 1
        ? likely.getLast()
        : null;
  }

  private boolean fromOneConversation(List<Flight> calls) {
    Origin first = requesterOf(calls.getFirst()).origin();
    return calls.stream().allMatch(flight -> requesterOf(flight).origin().equals(first))
        && abandonedAt.keySet().stream().allMatch(first::equals);
  }

  private void forgetOld() {
    abandonedAt.values().removeIf(time -> System.nanoTime() - time > AFTERLIFE_NANOS);
  }

  private static Requester requesterOf(Flight flight) {
    return Objects.requireNonNull(flight.requester);
  }
}
