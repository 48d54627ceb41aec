// A conversation through each official SDK and protocol, behind one shape.
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";

/** The SDKs, with nothing taken from the environment. */
export function clients({ llm, key, headers }) {
  const common = { apiKey: key, defaultHeaders: headers, maxRetries: 2 };
  return {
    openai: new OpenAI({ ...common, baseURL: llm, organization: null, project: null }),
    anthropic: new Anthropic({ ...common, baseURL: new URL(llm).origin, authToken: null }),
  };
}

const SCHEMA = { type: "object", properties: {} };

/**
 * `say` and `answer` give the reply's `text`, `calls`, `tokens`, whether it was `refused`, and the
 * SDK's own object as `raw`. A stream's `text` is that of its deltas.
 */
class Chat {
  history = [];

  /** Tools are names or `{name, description}`. The extra fields go into every request. */
  constructor({ model, stream = false, tools = [], extra = {}, ...entrance }) {
    Object.assign(this, clients(entrance), { stream });
    const defined = tools.map((tool) => this.tool(tool.name ? tool : { name: tool }));
    this.request = { model, ...(tools.length > 0 && { tools: defined }), ...extra };
  }

  say(content) {
    this.history.push({ role: "user", content });
    return this.send();
  }

  /** Gives the results of the last reply's calls, in their order. */
  answer(...results) {
    this.history.push(...this.results(results.map((text, i) => [this.last.calls[i].id, text])));
    return this.send();
  }

  async send() {
    this.last = await this.exchange();
    return this.last;
  }

  /** Runs one of the SDK's stream helpers to its end. */
  async follow(helper, event, final, textOf = (delta) => delta) {
    this.streamed = "";
    helper.on(event, (delta) => {
      this.streamed += textOf(delta);
    });
    return helper[final]();
  }
}

class Completions extends Chat {
  tool(tool) {
    return { type: "function", function: { ...tool, parameters: SCHEMA } };
  }

  results(pairs) {
    return pairs.map(([tool_call_id, content]) => ({ role: "tool", tool_call_id, content }));
  }

  async exchange() {
    const { completions } = this.openai.chat;
    const request = { ...this.request, messages: this.history };
    const counted = { ...request, stream_options: { include_usage: true } };
    const raw = await (this.stream
      ? this.follow(completions.stream(counted), "content", "finalChatCompletion")
      : completions.create(request));
    const [{ message, finish_reason }] = raw.choices;
    this.history.push(message);
    const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({
      ...{ id, name: call.name },
      input: JSON.parse(call.arguments),
    }));
    const text = this.streamed ?? message.content ?? "";
    const refused = finish_reason === "content_filter";
    return { raw, text, calls, refused, tokens: raw.usage.total_tokens };
  }
}

class Responses extends Chat {
  tool(tool) {
    return { type: "function", ...tool, parameters: SCHEMA };
  }

  results(pairs) {
    return pairs.map(([call_id, output]) => ({ type: "function_call_output", call_id, output }));
  }

  remember(response) {
    this.history.push(...response.output);
  }

  async exchange() {
    const { responses } = this.openai;
    const request = { ...this.request, input: this.history };
    const event = "response.output_text.delta";
    const raw = await (this.stream
      ? this.follow(responses.stream(request), event, "finalResponse", ({ delta }) => delta)
      : responses.create(request));
    this.remember(raw);
    const calls = raw.output
      .filter(({ type }) => type === "function_call")
      .map((call) => ({ id: call.call_id, name: call.name, input: JSON.parse(call.arguments) }));
    const refused = raw.incomplete_details?.reason === "content_filter";
    const text = this.streamed ?? raw.output_text;
    return { raw, text, calls, refused, tokens: raw.usage.total_tokens };
  }
}

/** Leaves the history with the provider. */
class ChainedResponses extends Responses {
  remember({ id }) {
    this.history = [];
    this.request.previous_response_id = id;
  }
}

class Messages extends Chat {
  tool(tool) {
    return { ...tool, input_schema: SCHEMA };
  }

  results(pairs) {
    const block = ([tool_use_id, content]) => ({ type: "tool_result", tool_use_id, content });
    return [{ role: "user", content: pairs.map(block) }];
  }

  async exchange() {
    const { messages } = this.anthropic;
    const thinking = { type: "adaptive" };
    const request = { max_tokens: 1000, thinking, ...this.request, messages: this.history };
    const raw = await (this.stream
      ? this.follow(messages.stream(request), "text", "finalMessage")
      : messages.create(request));
    this.history.push({ role: "assistant", content: raw.content });
    const { input_tokens, cache_read_input_tokens, output_tokens } = raw.usage;
    return {
      raw,
      text: this.streamed ?? raw.content.map((block) => block.text ?? "").join(""),
      calls: raw.content.filter(({ type }) => type === "tool_use"),
      refused: raw.stop_reason === "refusal",
      tokens: input_tokens + cache_read_input_tokens + output_tokens,
    };
  }
}

/** Each way from a client to a provider: the client, and a model that is routed there. */
export const WAYS = {
  chat: [Completions, "gpt-local"],
  responses: [Responses, "gpt-local"],
  "chained responses": [ChainedResponses, "gpt-local"],
  messages: [Messages, "claude-local"],
  "chat to messages": [Completions, "claude-local"],
  "chat to responses": [Completions, "responses-only"],
  "responses to chat": [Responses, "chat-only"],
  "responses to messages": [Responses, "claude-local"],
};

/** The entries under `providers` that {@link WAYS} needs beside the provider's variables. */
export const providerEntries = ({ origin, key }) =>
  [
    { name: "one", models: ["chat-only"] },
    { name: "other", models: ["responses-only"], protocols: ["responses"] },
    { name: "gemini" },
    { name: "perplexity" },
  ].map((entry) => ({ ...entry, url: `${origin}/v1`, api_key: key }));

export function converse(way, options) {
  const [Client, model] = WAYS[way];
  return new Client({ model, ...options });
}
