// The two lines of the official TypeScript client, behind one shape.
import * as current from "@modelcontextprotocol/client";
import { StdioClientTransport as CurrentStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import { eventually } from "./process.js";

const IDENTITY = { name: "interop", version: "1.0.0" };
const capabilities = { elicitation: { form: {} }, sampling: {}, roots: {} };

/** The text blocks of a tool result, joined. Throws if the result is an error. */
export function textOf(result) {
  const text = result.content.map((block) => block.text ?? "").join("\n");
  if (result.isError) throw new Error(`The tool failed: ${text}`);
  return text;
}

/** A client with a user behind it, who answers every question and keeps every notification. */
class Agent {
  #heard = [];

  /** The questions asked so far. */
  asked = [];

  constructor(client, { user = "Ada", root = "file:///workspace" }) {
    this.client = client;
    client.fallbackNotificationHandler = async (notification) => this.#heard.push(notification);
    const content = { type: "text", text: `Sampled for ${user}` };
    const answers = {
      "elicitation/create": { action: "accept", content: { name: user } },
      "sampling/createMessage": { role: "assistant", model: "scripted", content },
      "roots/list": { roots: [{ uri: root }] },
    };
    for (const [method, answer] of Object.entries(answers)) {
      client.setRequestHandler(this.requestKey(method), (question) => {
        this.asked.push(question);
        return answer;
      });
    }
  }

  /** Calls a tool and gives its text. */
  async text(name, args, options) {
    return textOf(await this.call(name, args, options));
  }

  /** The params of each notification of this kind so far. */
  heard(kind) {
    const wanted = this.#heard.filter(({ method }) => method === `notifications/${kind}`);
    return wanted.map(({ params }) => params ?? {});
  }

  /** Waits for such a notification, and gives its params. */
  hears(kind, matches = () => true) {
    return eventually(`notifications/${kind}`, () => this.heard(kind).find(matches), 12);
  }

  [Symbol.asyncDispose]() {
    return this.client.close();
  }
}

class SessionAgent extends Agent {
  static transports = { Stdio: StdioClientTransport, Http: StreamableHTTPClientTransport };

  constructor(options) {
    super(new Client(IDENTITY, { capabilities }), options);
  }

  requestKey(method) {
    const schemas = [types.ElicitRequestSchema, types.CreateMessageRequestSchema];
    return [...schemas, types.ListRootsRequestSchema].find((s) => s.shape.method.value === method);
  }

  call(name, args = {}, options = {}) {
    return this.client.callTool({ name, arguments: args }, undefined, options);
  }

  async callWithLogs(name) {
    await this.client.setLoggingLevel("debug");
    return this.call(name);
  }

  /** Subscribes to the resource. List changes reach a session unasked. */
  async watch(uri) {
    await this.client.subscribeResource({ uri });
    return { [Symbol.asyncDispose]: () => this.client.unsubscribeResource({ uri }) };
  }
}

class StatelessAgent extends Agent {
  static transports = { Stdio: CurrentStdio, Http: current.StreamableHTTPClientTransport };

  constructor(options) {
    const versionNegotiation = { mode: "auto" };
    super(new current.Client(IDENTITY, { capabilities, versionNegotiation }), options);
  }

  requestKey(method) {
    return method;
  }

  call(name, args = {}, options = {}) {
    return this.client.callTool({ name, arguments: args }, options);
  }

  callWithLogs(name) {
    return this.client.callTool({ name, _meta: { [current.LOG_LEVEL_META_KEY]: "debug" } });
  }

  /** Subscribes to the resource and to changes in the lists of tools and prompts. */
  async watch(uri) {
    const lists = { toolsListChanged: true, promptsListChanged: true };
    const subscription = await this.client.listen({ ...lists, resourceSubscriptions: [uri] });
    return { [Symbol.asyncDispose]: () => subscription.close() };
  }
}

/** Each line by the revision that it negotiates: `sdk` 1.x, then `client` 2.x. */
const AGENTS = { "2025-11-25": SessionAgent, "2026-07-28": StatelessAgent };

export const CLIENT_REVISIONS = Object.keys(AGENTS);

/** Connects through `Thymus.entrance`. The options are the `user`'s name and their one `root`. */
export async function connect(revision, { url, key, headers, ...launch }, options = {}) {
  const agent = new AGENTS[revision](options);
  const { Stdio, Http } = AGENTS[revision].transports;
  const requestInit = { headers: { authorization: `Bearer ${key}`, ...headers } };
  await agent.client.connect(
    url ? new Http(new URL(url), { requestInit }) : new Stdio({ ...launch, stderr: "ignore" }),
  );
  return agent;
}
