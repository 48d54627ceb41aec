// Plain JSON-RPC callers, such as n8n, Make and curl: no Accept header, no SDK, little handshake.
import assert from "node:assert/strict";
import { test } from "node:test";
import { output } from "../support/process.js";
import { NO_SINKS, Thymus } from "../support/thymus.js";
import { everything, filesystem, NOTE } from "../support/upstreams.js";

const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });

const initialize = (protocolVersion) =>
  request(1, "initialize", {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: "curl", version: "1" },
  });

/** Posts the body. Gives the status, the session id if any, and the reply, which must be JSON. */
async function curl(url, body, ...headers) {
  const args = [
    ...["--disable", "--silent", "--show-error", "--noproxy", "*", "--data-binary", "@-", url],
    ...["--write-out", "\n%{http_code} %header{mcp-session-id}"],
    ...["Accept:", "Content-Type: application/json", ...headers].flatMap((line) => ["-H", line]),
  ];
  const text = await output({ command: "curl", args }, body);
  const [, reply, status, session] = /^(.*)\n(\d+) (.*)$/s.exec(text);
  return { status: Number(status), session, ...JSON.parse(reply) };
}

test("a bare curl", async (t) => {
  await using files = await filesystem();
  await using demo = await everything("http");
  const upstreams = [files.entry, demo.entry];
  await using thymus = await Thymus.install({ upstreams, policy: NO_SINKS });
  const { url, key } = await thymus.entrance("http");
  const post = (body, ...headers) => curl(url, body, `Authorization: Bearer ${key}`, ...headers);
  const read = (id) =>
    request(id, "tools/call", { name: "fs_read_text_file", arguments: { path: files.note } });

  for (const revision of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
    await t.test(`calls a tool in a ${revision} session it never confirmed`, async () => {
      const { session, result } = await post(initialize(revision));
      assert.equal(result.protocolVersion, revision);
      const reply = await post(read(2), `Mcp-Session-Id: ${session}`);
      assert.equal(reply.result.content[0].text, NOTE);
    });
  }

  await t.test("needs no handshake at all", async () => {
    const { result } = await post(request(1, "tools/list"));
    assert.ok(result.tools.some(({ name }) => name === "demo_echo"));
    assert.equal((await post(read(2))).result.content[0].text, NOTE);
    const prompt = await post(request(3, "prompts/get", { name: "demo_simple-prompt" }));
    assert.match(prompt.result.messages[0].content.text, /simple prompt/);
    const uri = "demo://resource/dynamic/text/7";
    const resource = await post(request(4, "resources/read", { uri }));
    assert.match(resource.result.contents[0].text, /^Resource 7/);
  });

  await t.test("gets plain JSON from a tool that reports progress", async () => {
    const { result } = await post(
      request(1, "tools/call", {
        name: "demo_trigger-long-running-operation",
        arguments: { duration: 0.1, steps: 2 },
        _meta: { progressToken: 1 },
      }),
    );
    assert.match(result.content[0].text, /completed/);
  });

  await t.test("is told promptly when a tool needs an answer that it cannot give", async () => {
    const name = "demo_trigger-elicitation-request";
    const { result, error } = await post(request(1, "tools/call", { name, arguments: {} }));
    assert.ok(error ?? result.isError);
  });

  await t.test("gets its id back as it was", async () => {
    for (const id of ["7", 7, 0, ""]) assert.equal((await post(read(id))).id, id);
  });

  await t.test("may send its key in any of the three headers, but must send one", async () => {
    for (const header of ["x-api-key", "x-gsep-api-key"]) {
      assert.equal((await curl(url, read(1), `${header}: ${key}`)).result.content[0].text, NOTE);
    }
    assert.equal((await curl(url, read(1))).status, 401);
    assert.equal((await curl(url, read(1), "Authorization: Bearer wrong")).status, 401);
  });

  await t.test("gets a parse error for malformed JSON, and only that request fails", async () => {
    const { status, error } = await post('{"jsonrpc":');
    assert.deepEqual([status, error.code], [400, -32700]);
    assert.equal((await post(read(1))).result.content[0].text, NOTE);
  });
});

test("a shell pipe over stdio gets every reply, and nothing else, before Thymus ends", async () => {
  await using files = await filesystem();
  await using thymus = await Thymus.install({ upstreams: [files.entry], policy: NO_SINKS });
  const call = { name: "fs_read_text_file", arguments: { path: files.note } };
  const input = `${initialize("2025-06-18")}\n${request(2, "tools/call", call)}\n`;
  const lines = (await output(await thymus.entrance("stdio"), input)).trimEnd().split("\n");
  const replies = lines.map((line) => JSON.parse(line)).filter(({ id }) => id !== undefined);
  assert.deepEqual(
    replies.map(({ id }) => id),
    [1, 2],
  );
  assert.equal(replies[1].result.content[0].text, NOTE);
});
