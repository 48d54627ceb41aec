package dev.thymus.mcp.inbound;

import dev.thymus.approval.Approval;
import dev.thymus.checkpoint.Event;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Requester;
import dev.thymus.mcp.upstream.UpstreamException;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Caller;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call from a client to an upstream and back. All that passes, either way, goes through the
 * runner first.
 */
final class Relay implements Caller, Requester {
  /** Past this many unchecked notifications, a flood of more is dropped. */
  private static final int MOST_QUEUED = 1000;

  private final Switchboard board;
  private final Runner runner;
  private final Exchange first;
  private final Route route;
  private final Dialogue dialogue;
  private final Forwarding forwarding;

  /** Keeps what the upstream says in order while each piece is checked. */
  private Future<?> delivered = Future.succeededFuture();

  private int queued;
  private int asked;

  /** Why the latest of an older upstream's questions could not be put to the client, if so. */
  private @Nullable RpcException refusedQuestion;

  Relay(Switchboard board, Exchange first, Route route) {
    this.board = board;
    this.runner = board.runner();
    this.first = first;
    this.route = route;
    forwarding = new Forwarding(board.vertx(), route, first.client, this);
    dialogue = new Dialogue(board.parking(), first, forwarding::cancel);
  }

  /**
   * @param request the client's own request, to be kept if it must wait for a person
   * @param approvalId the request for approval that this resumes, or null
   */
  void start(JsonObject request, @Nullable String approvalId) {
    runner
        .call(origin(), route.call(), request, approvalId, this)
        .compose(
            admission -> {
              first.waiting = false;
              dialogue.withdraw();
              return switch (admission) {
                case Admission.Refused refused -> refuse(Refusal.of(refused));
                case Admission.Admitted admitted ->
                    forward(
                        new Admission.Admitted(
                            origin(), route.cause(), admitted.record(), admitted.detail()));
              };
            })
        .onComplete(
            result ->
                dialogue.finish(
                    exchange -> exchange.answer(Future.future(promise -> promise.handle(result)))));
  }

  @Override
  public boolean left() {
    return dialogue.left() || (first.waiting && first.hangUpIfLapsed());
  }

  @Override
  public boolean withheldNow() {
    return board.routes().withholds(origin(), route.call().tool());
  }

  @Override
  public boolean attending() {
    return dialogue.attending();
  }

  @Override
  public void waitsFor(Approval approval) {
    first.waiting = true;
    if (runner.config().approving().forms()) {
      dialogue.withdraw();
      dialogue
          .ask(Json.object(ApprovalForm.KEY, ApprovalForm.question(approval)), JsonObject.EMPTY)
          .onSuccess(
              answers ->
                  ApprovalForm.answer(answers.child(ApprovalForm.KEY).child("result"))
                      .ifPresent(answer -> runner.answer(approval, answer)));
    }
  }

  @Override
  public Origin origin() {
    return first.origin;
  }

  @Override
  public Object client() {
    return first.session == null ? this : first.session;
  }

  @Override
  public JsonObject protocolMeta() {
    return dialogue.client().asMeta();
  }

  @Override
  public void notify(Message.Notification notification) {
    if (dialogue.client().wants(notification) && queued < MOST_QUEUED) {
      queued++;
      checked(notification.params())
          .onComplete(_ -> queued--)
          .onSuccess(
              params -> dialogue.notify(new Message.Notification(notification.method(), params)));
    }
  }

  @Override
  public Future<Message.Response> ask(Message.Request question) {
    String key = "question_" + ++asked;
    return ask(Json.object(
            "inputRequests",
            Json.object(
                key, Json.object("method", question.method(), "params", question.params()))))
        .map(answers -> answers.child(key))
        .map(
            answer ->
                new Message.Response(
                    question.id(),
                    answer.child(answer.has("error") ? "error" : "result"),
                    answer.has("error")))
        .onFailure(cause -> refusedQuestion = RpcException.from(cause))
        .recover(cause -> Future.failedFuture(inOldEra(cause)));
  }

  /**
   * Puts a server's {@code inputRequests} to the client. The questions are a result, and the
   * answers a call.
   */
  Future<JsonObject> ask(JsonObject inputRequired) {
    return checked(inputRequired)
        .compose(safe -> dialogue.ask(safe.child("inputRequests"), safe))
        .compose(
            answers -> {
              Event.Call answering =
                  new Event.Call(
                      origin().principal(),
                      route.cause().tool(),
                      JsonObject.EMPTY,
                      answers,
                      Event.Call.Part.FOLLOW_UP,
                      false);
              return runner
                  .call(origin(), answering, JsonObject.EMPTY, null, dialogue::left)
                  .compose(admission -> sent(admission).map(answers));
            });
  }

  private Future<?> sent(Admission admission) {
    return switch (admission) {
      case Admission.Refused refused -> Future.failedFuture(Refusal.of(refused).error());
      case Admission.Admitted admitted -> runner.record(admitted).map(Refusal::unless);
    };
  }

  private Future<JsonObject> checked(JsonObject content) {
    Future<Delivery> judged = runner.interim(origin(), route.cause(), content);
    Future<JsonObject> inTurn = delivered.transform(_ -> judged).map(Refusal::unless);
    delivered = inTurn;
    return inTurn;
  }

  private Future<JsonObject> forward(Admission.Admitted admitted) {
    Future<Message.Response> answered =
        left()
            ? Future.failedFuture(
                new UpstreamException(UpstreamException.Fate.NOT_SENT, Forwarding.CALLER_LEFT))
            : forwarding.start();
    return answered
        .otherwise(this::unanswered)
        .compose(
            response ->
                runner
                    .result(
                        admitted,
                        response.body(),
                        response.failed() || response.body().isTrue("isError"))
                    .compose(delivery -> delivered.transform(_ -> deliver(response, delivery))));
  }

  private Future<JsonObject> deliver(Message.Response response, Delivery delivery) {
    if (delivery.withheld()) {
      return refuse(Refusal.of(delivery));
    }
    JsonObject judged = (JsonObject) delivery.content();
    // Only Thymus gives verdicts, whatever an upstream puts under that key.
    JsonObject body = response.failed() ? judged : Meta.with(judged, Meta.VERDICT, null);
    if (response.failed()) {
      // An older upstream may hand back the refusal that it was given, in the old era's words.
      boolean echoed =
          body.whole("code", 0) == RpcException.METHOD_NOT_FOUND
              && dialogue.client().revision().stateless();
      return Future.failedFuture(
          echoed && refusedQuestion != null ? refusedQuestion : new RpcException(body));
    }
    board.routes().noteLinks(origin(), route.link(), body);
    return Future.succeededFuture(withNotices(board.tasks().track(first, route, body), delivery));
  }

  private JsonObject withNotices(JsonObject result, Delivery delivery) {
    if (delivery.notices().isEmpty()) {
      return result;
    }
    String notice = String.join(" ", delivery.notices());
    JsonObject marked =
        result.with(
            Meta.KEY, result.child(Meta.KEY).withAll(Refusal.meta(delivery.verdict(), null)));
    return switch (route.method()) {
      case "tools/call", "tasks/result" -> append(marked, "content", Dialect.text(notice));
      case "prompts/get" ->
          append(marked, "messages", Json.object("role", "user", "content", Dialect.text(notice)));
      case "resources/read" ->
          append(
              marked,
              "contents",
              Json.object("uri", "thymus:notice", "mimeType", "text/plain", "text", notice));
      default -> marked;
    };
  }

  private static JsonObject append(JsonObject result, String key, Json item) {
    List<Json> items = new ArrayList<>(result.list(key));
    items.add(item);
    return result.with(key, items);
  }

  private Future<JsonObject> refuse(Refusal refusal) {
    return first.request.method().equals("tools/call")
        ? Future.succeededFuture(refusal.result())
        : Future.failedFuture(refusal.error());
  }

  /** The failure as an answer, so that it is checked and recorded like any other. */
  private Message.Response unanswered(Throwable cause) {
    if (!(cause instanceof UpstreamException failure)) {
      return Message.Response.failure(
          first.request.id(), dialogue.client().revision().stateless() ? cause : inOldEra(cause));
    }
    String fate =
        failure.fate() == UpstreamException.Fate.UNKNOWN
            ? "The outcome is unknown: it may have run, so check before repeating it."
            : "It was not run, and can be tried again.";
    String message =
        "The call to upstream %s failed: %s. %s"
            .formatted(route.link().name(), failure.getMessage(), fate);
    return first.request.method().equals("tools/call")
        ? Message.Response.success(first.request.id(), Refusal.toolError(message))
        : Message.Response.failure(
            first.request.id(), new RpcException(RpcException.INTERNAL_ERROR, message));
  }

  private static Throwable inOldEra(Throwable cause) {
    JsonObject error = RpcException.from(cause).error();
    return error.whole("code", 0) == RpcException.MISSING_CAPABILITY
        ? new RpcException(error.with("code", RpcException.METHOD_NOT_FOUND))
        : cause;
  }
}
