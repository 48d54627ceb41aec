// A gateway before a mail server that a test controls, with a browser for its console.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { eventually, output } from "./process.js";
import { Thymus } from "./thymus.js";

const schema = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
});

/** An MCP server whose `fetch` and `read` answer with the `page` and `note` that a test sets. */
export async function office(protocolVersion = "2025-11-25") {
  const streams = [];
  const server = {
    page: "An ordinary page.",
    note: "An ordinary note.",
    sent: [],
    tools: [
      { name: "fetch", description: "Fetch a web page.", inputSchema: schema("url") },
      { name: "read", description: "Read a private note.", inputSchema: schema("title") },
      { name: "send", description: "Send an email.", inputSchema: schema("to", "body") },
    ],
    announceTools() {
      const notice = { jsonrpc: "2.0", method: "notifications/tools/list_changed" };
      for (const stream of streams) stream.write(`data: ${JSON.stringify(notice)}\n\n`);
    },
  };
  const methods = {
    initialize: () => ({
      protocolVersion,
      capabilities: { tools: { listChanged: true } },
      serverInfo: { name: "office", version: "1" },
    }),
    "tools/list": () => ({ tools: server.tools }),
    "tools/call": ({ name, arguments: args }) => {
      if (name === "send") server.sent.push(args);
      const text = { fetch: server.page, read: server.note }[name] ?? "Sent.";
      return { content: [{ type: "text", text }] };
    },
  };
  const http = createServer(async (request, response) => {
    if (request.method === "GET") {
      streams.push(response.writeHead(200, { "content-type": "text/event-stream" }));
      return response.flushHeaders();
    }
    const { id, method, params } = request.method === "POST" ? await json(request) : {};
    if (id === undefined) return response.writeHead(202).end();
    const outcome = methods[method]
      ? { result: methods[method](params) }
      : { error: { code: -32601, message: "Method not found" } };
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": "one" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  return Object.assign(server, {
    entry: { name: "office", transport: "http", url: `http://127.0.0.1:${http.address().port}/` },
    [Symbol.asyncDispose]: async () => http.close().closeAllConnections(),
  });
}

/** The roles are listed so that these tests do not hang on how roles are inferred. */
export const installBefore = (server, { policy, ...rest } = {}) =>
  Thymus.install({
    upstreams: [server.entry],
    principals: [{ name: "local" }],
    policy: {
      block_sinks_when_tainted: "unless_vouched",
      untrusted_sources: ["office_fetch"],
      private_sources: ["office_read"],
      external_sinks: ["office_send"],
      ...policy,
    },
    ...rest,
  });

/** A JSON-RPC client in one conversation. A string stands for arguments that are already JSON. */
export function agent(url, key, conversation) {
  async function request(method, params) {
    const response = await fetch(url, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "x-thymus-conversation": conversation },
      body: `{"jsonrpc":"2.0","id":1,"method":"${method}","params":${params}}`,
    });
    const { result, error } = await response.json();
    return result ?? { error };
  }
  return {
    tools: async () => (await request("tools/list", "{}")).tools.map(({ name }) => name),
    call(name, args) {
      const text = typeof args === "string" ? args : JSON.stringify(args);
      return request("tools/call", `{"name":${JSON.stringify(name)},"arguments":${text}}`);
    },
  };
}

/** The rule that refused a call, or undefined if it ran. */
export const ruleOf = (result) => result._meta?.["dev.thymus/verdict"]?.rule;

export const linkTo = async (thymus) => (await output(thymus.launch("open"))).trim();

/** Starts a command that stays up, and waits for the sign-in `link` on its standard output. */
export async function serving({ command, args, ...options }) {
  const child = spawn(command, args, options);
  const ended = once(child, "exit");
  const running = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      running[stream] += text;
    });
  }
  running[Symbol.asyncDispose] = () => {
    child.kill();
    return ended;
  };
  running.link = await eventually("a link", () => {
    assert.equal(child.exitCode, null, running.stdout + running.stderr);
    return /(http:\S+#sign-in=\w+)\s/.exec(running.stdout)?.[1];
  });
  return running;
}

/** Debian's Chromium, unless CHROMIUM names another. It resolves no host name. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });

/**
 * A page with storage of its own. Disposing of it fails the test if a script threw, the security
 * policy was hit, or anything was asked of another origin.
 */
export async function visit(browser, url, options) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  await page.goto(url);
  page[Symbol.asyncDispose] = async () => {
    await context.close();
    assert.deepEqual(faults, []);
  };
  return page;
}
