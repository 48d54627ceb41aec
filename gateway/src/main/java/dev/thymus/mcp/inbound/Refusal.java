package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.LocalTools;
import dev.thymus.verdict.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A verdict against a call, in MCP's terms. */
record Refusal(String message, JsonObject meta) {
  static Refusal of(Admission.Refused refused) {
    return new Refusal(
        refused.message(),
        meta(refused.verdict(), refused.approval() == null ? null : refused.approval().id()));
  }

  static Refusal of(Delivery withheld) {
    return new Refusal(withheld.refusal(), meta(withheld.verdict(), null));
  }

  /** The content of a delivery, or an error if it is withheld. */
  static JsonObject unless(Delivery delivery) {
    if (delivery.withheld()) {
      throw of(delivery).error();
    }
    return (JsonObject) delivery.content();
  }

  /** A local tool's result, with its verdict if it is a refusal. */
  static JsonObject marked(LocalTools.Answer answer) {
    return answer.result().isTrue("isError")
        ? answer.result().with(Meta.KEY, meta(answer.verdict(), null))
        : answer.result();
  }

  static JsonObject toolError(String message) {
    return Json.object("content", List.of(Dialect.text(message)), "isError", true);
  }

  /** For a tool call, where the model reads it and can act on it. */
  JsonObject result() {
    return toolError(message).with(Meta.KEY, meta);
  }

  /** For every other method. */
  RpcException error() {
    return new RpcException(RpcException.REFUSED, message, meta);
  }

  static JsonObject meta(Verdict verdict, @Nullable String approvalId) {
    return Json.object(
        Meta.VERDICT,
        Json.object(
            "decision",
            verdict.decision().word(),
            "rule",
            verdict.rule(),
            "approval_id",
            approvalId));
  }
}
