// Both lines of the TypeScript client, with the official servers behind Thymus.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CallToolResultSchema, CreateTaskResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { CLIENT_REVISIONS, connect, textOf } from "../support/clients.js";
import { NO_SINKS, Thymus } from "../support/thymus.js";
import { everything, filesystem, NOTE } from "../support/upstreams.js";

const DOCUMENT = "demo://resource/static/document/features.md";
const TEMPLATE = "demo://resource/dynamic/text/{resourceId}";
const SLOW = "demo_trigger-long-running-operation";

const checks = {
  async "tools of both servers are listed under their prefixes"({ client }) {
    const names = (await client.listTools()).tools.map(({ name }) => name);
    assert.ok(names.includes("fs_read_text_file") && names.includes("demo_echo"), `${names}`);
  },

  async "files are read and written"(agent, files) {
    assert.equal(await agent.text("fs_read_text_file", { path: files.note }), NOTE);
    const path = join(files.folder, "copy.txt");
    await agent.text("fs_write_file", { path, content: NOTE });
    assert.equal(await readFile(path, "utf8"), NOTE);
  },

  async "a tool's own error stays an error"(agent, files) {
    const result = await agent.call("fs_read_text_file", { path: join(files.folder, "none") });
    assert.equal(result.isError, true);
    assert.match(result.content[0].text, /ENOENT/);
  },

  async "structured content and images arrive"(agent) {
    const weather = await agent.call("demo_get-structured-content", { location: "Chicago" });
    assert.deepEqual(weather.structuredContent, JSON.parse(textOf(weather)));
    const { content } = await agent.call("demo_get-tiny-image");
    const image = Buffer.from(content.find(({ type }) => type === "image").data, "base64");
    assert.equal(image.toString("latin1", 1, 4), "PNG");
  },

  async "prompts are listed and filled in"({ client }) {
    const name = "demo_args-prompt";
    assert.ok((await client.listPrompts()).prompts.some((prompt) => prompt.name === name));
    const { messages } = await client.getPrompt({ name, arguments: { city: "Oslo" } });
    assert.match(messages[0].content.text, /Oslo/);
  },

  async "resources and templates are listed and read"({ client }) {
    assert.ok((await client.listResources()).resources.some(({ uri }) => uri === DOCUMENT));
    assert.match((await client.readResource({ uri: DOCUMENT })).contents[0].text, /^# Everything/);
    const { resourceTemplates } = await client.listResourceTemplates();
    assert.ok(resourceTemplates.some(({ uriTemplate }) => uriTemplate === TEMPLATE));
    const { contents } = await client.readResource({ uri: TEMPLATE.replace("{resourceId}", "7") });
    assert.match(contents[0].text, /^Resource 7/);
  },

  async "arguments of prompts and templates are completed"({ client }) {
    const complete = async (ref, name, value) =>
      (await client.complete({ ref, argument: { name, value } })).completion.values;
    const prompt = { type: "ref/prompt", name: "demo_completable-prompt" };
    assert.deepEqual(await complete(prompt, "department", "S"), ["Sales", "Support"]);
    const template = { type: "ref/resource", uri: TEMPLATE };
    assert.deepEqual(await complete(template, "resourceId", "7"), ["7"]);
  },

  async "elicitation, sampling and roots reach the user"(agent, files) {
    assert.match(await agent.text("demo_trigger-elicitation-request"), /Name: Ada/);
    const sampled = await agent.text("demo_trigger-sampling-request", { prompt: "Name a river." });
    assert.match(sampled, /Sampled for Ada/);
    assert.ok((await agent.text("demo_get-roots-list")).includes(files.folder));
  },

  // After roots: until it has them, the server may ask for them in the middle of any call, and
  // progress has nowhere to go while a stateless client is away finding its answer.
  async "progress arrives"(agent) {
    const seen = [];
    const onprogress = ({ progress }) => seen.push(progress);
    await agent.text(SLOW, { duration: 0.3, steps: 3 }, { onprogress });
    // The clients drop a last report that they read together with the result.
    assert.deepEqual(seen.slice(0, 2), [1, 2]);
  },

  async "a subscriber hears of updates"(agent) {
    await using _ = await agent.watch(DOCUMENT);
    await agent.text("demo_toggle-subscriber-updates");
    assert.equal((await agent.hears("resources/updated")).uri, DOCUMENT);
  },

  async "a cancelled call leaves the connection working"(agent) {
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    await assert.rejects(agent.call(SLOW, { duration: 1, steps: 10 }, options));
    assert.equal(await agent.text("demo_echo", { message: "still here" }), "Echo: still here");
  },
};

/** The stateless revision has neither logs outside a request nor this kind of task. */
const sessionChecks = {
  async "logs that belong to no call arrive"(agent) {
    await agent.callWithLogs("demo_toggle-simulated-logging");
    await agent.hears("message", ({ data }) => /level.message/.test(data));
  },

  async "tasks are listed, cancelled and run to their result"({ client }) {
    const { tasks } = client.experimental;
    const start = async (topic) => {
      const params = { name: "demo_simulate-research-query", arguments: { topic }, task: {} };
      const request = { method: "tools/call", params };
      return (await client.request(request, CreateTaskResultSchema)).task.taskId;
    };
    const [kept, dropped] = [await start("tides"), await start("moss")];
    const listed = (await tasks.listTasks()).tasks.map(({ taskId }) => taskId);
    assert.deepEqual(listed.toSorted(), [kept, dropped].toSorted());
    assert.equal((await tasks.cancelTask(dropped)).status, "cancelled");
    assert.equal((await tasks.getTask(kept)).status, "working");
    assert.match(textOf(await tasks.getTaskResult(kept, CallToolResultSchema)), /Report: tides/);
  },
};

for (const revision of CLIENT_REVISIONS) {
  for (const [entrance, transport] of [
    ["stdio", "stdio"],
    ["http", "stdio"],
    ["http", "http"],
    ["stdio", "sse"],
  ]) {
    test(`a ${revision} client over ${entrance}, server-everything over ${transport}`, async (t) => {
      await using files = await filesystem();
      await using demo = await everything(transport);
      const upstreams = [files.entry, demo.entry];
      await using thymus = await Thymus.install({ upstreams, policy: NO_SINKS });
      const root = pathToFileURL(files.folder).href;
      await using agent = await connect(revision, await thymus.entrance(entrance), { root });

      const stateless = revision === "2026-07-28";
      if (stateless) assert.equal(agent.client.getNegotiatedProtocolVersion(), revision);
      for (const [name, check] of Object.entries({ ...checks, ...(!stateless && sessionChecks) })) {
        await t.test(name, { timeout: 20_000 }, () => check(agent, files));
      }
      await t.test("the calls are on record", async () => {
        const record = (await thymus.audit()).find(({ tool }) => tool === "fs_write_file");
        assert.deepEqual([record.principal, record.decision], ["local", "allow"]);
      });
    });
  }
}
