// The examples under examples/gsep-tools, run as their comments say.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { has, scriptedModel } from "../support/gsep.js";
import { output, repositoryPath } from "../support/process.js";
import { Thymus } from "../support/thymus.js";

const example = (name) => repositoryPath(`examples/gsep-tools/${name}`);

/** The value of an n8n parameter that is one expression. It ends at the first `}}`. */
const evaluate = (parameter, $json) => runInNewContext(/^={{(.*?)}}/.exec(parameter)[1], { $json });

test("the examples of the gsep tools", async (t) => {
  using model = await scriptedModel();
  const policy = { block_sinks_when_tainted: "unless_vouched" };
  await using thymus = await Thymus.install({ policy }, model.env);
  const key = await thymus.key("app");
  const { mcp } = await thymus.serve();
  const env = { PATH: process.env.PATH, THYMUS_URL: mcp, THYMUS_KEY: key };

  await t.test("the Python loop sends only the mail that was asked for", async () => {
    const printed = await output({ command: "python3", args: [example("agent_loop.py")], env });
    assert.match(printed, /reads: 'Rates fell\.\\n\\n\[removed/);
    assert.match(printed, /ada@corp\.example allowed: True\n.*eve@evil\.example allowed: False/);
    assert.match(printed, /rating counted: True/);
  });

  await t.test("the JSON-RPC sequence chats and rates", async () => {
    const printed = await output({ command: example("json-rpc.sh"), args: [], env });
    const [chat, rating] = printed.trim().split("\n").map(JSON.parse);
    assert.equal(chat.result.content[0].text, "Hello.");
    has(JSON.parse(rating.result.content[0].text), { counted: true });
  });

  await t.test("the n8n workflow's nodes are joined, and its request is answered", async () => {
    const { nodes, connections } = JSON.parse(await readFile(example("n8n-workflow.json"), "utf8"));
    const next = (node) =>
      nodes.find(({ name }) => name === connections[node.name].main[0][0].node);
    const request = next(nodes.find(({ type }) => type === "n8n-nodes-base.webhook"));
    const { method, jsonBody } = request.parameters;
    const message = 'Is "this" safe?\nI hope so.';
    const response = await fetch(mcp, {
      method,
      headers: { "x-api-key": key, "content-type": "application/json" },
      body: evaluate(jsonBody, { body: { user_id: 7, message } }),
    });
    const answer = evaluate(next(request).parameters.responseBody, await response.json());
    assert.deepEqual(JSON.parse(answer), { reply: "Hello.", refused: false });
    assert.equal(model.heard.at(-1).messages[1].content, message);
  });
});
