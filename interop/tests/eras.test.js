// Each era's client before each kind of upstream. Our own upstream reports what reached it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CLIENT_REVISIONS, connect } from "../support/clients.js";
import { eventually } from "../support/process.js";
import { NO_SINKS, Thymus } from "../support/thymus.js";
import { everything, fixture } from "../support/upstreams.js";

const STATELESS = "2026-07-28";
const WATCHED = "test://watched-resource";

const json = async (agent, tool, args) => JSON.parse(await agent.text(tool, args));
const history = (agent) => json(agent, "test_history");
const names = (items) => items.map(({ name }) => name);

const checks = {
  async "the upstream is spoken to in its own revision"(agent, revision) {
    assert.equal((await history(agent)).revision, revision);
  },

  async "every page of the upstream's tools arrives in one"({ client }) {
    const { tools, nextCursor } = await client.listTools();
    assert.equal(nextCursor, undefined);
    assert.ok(names(tools).includes("test_simple_text"));
    assert.ok(names(tools).includes("test_tool_with_task"));
  },

  async "a parameter that is mirrored in a header arrives"(agent) {
    assert.equal(await agent.text("test_header", { region: " Zürich" }), " Zürich");
  },

  async "progress arrives in order"(agent) {
    const seen = [];
    const onprogress = ({ progress }) => seen.push(progress);
    await agent.text("test_tool_with_progress", {}, { onprogress });
    assert.deepEqual(seen, [0, 50, 100]);
  },

  async "logs arrive once each, in order"(agent) {
    await agent.callWithLogs("test_tool_with_logging");
    await agent.hears("message", ({ data }) => data === "finished");
    const lines = agent.heard("message").map(({ data }) => data);
    assert.deepEqual(lines, ["started", "working", "finished"]);
  },

  async "a cancellation reaches the upstream"(agent) {
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    await assert.rejects(agent.call("test_wait", {}, options));
    const cancelled = async () => (await history(agent)).cancelled.includes("test_wait");
    await eventually("the cancellation", cancelled, 5);
  },

  async "elicitation, sampling and roots are answered together"(agent) {
    const answers = await json(agent, "test_input_required_result_multiple_inputs");
    assert.deepEqual(answers.user_name, { action: "accept", content: { name: "Ada" } });
    assert.equal(answers.greeting.content.text, "Sampled for Ada");
    assert.deepEqual(answers.client_roots.roots, [{ uri: "file:///workspace" }]);
  },

  async "two rounds of questions do not run the tool again"(agent, revision) {
    const tool = "test_input_required_result_multi_round";
    const before = agent.asked.length;
    const { step1, step2 } = await json(agent, tool);
    assert.deepEqual([step1.action, step2.action], ["accept", "accept"]);
    assert.equal(agent.asked.length - before, 2);
    // A stateless upstream asks for each retry itself.
    const requests = (await history(agent)).started.filter((name) => name === tool);
    assert.equal(requests.length, revision === STATELESS ? 3 : 1);
  },

  async "progress goes on after a question"(agent) {
    const seen = [];
    const onprogress = ({ progress }) => seen.push(progress);
    await agent.text("test_progress_after_question", {}, { onprogress });
    assert.ok(seen.includes(7), `${seen}`);
  },

  async "a prompt can ask too"({ client }) {
    const { messages } = await client.getPrompt({ name: "test_input_required_result_prompt" });
    assert.match(messages[0].content.text, /Ada/);
  },

  async "a subscriber hears of updates and list changes"(agent) {
    await using _ = await agent.watch(WATCHED);
    await agent.text("test_update_resource");
    assert.equal((await agent.hears("resources/updated")).uri, WATCHED);

    const tool = await agent.text("test_trigger_tool_change");
    await agent.hears("tools/list_changed");
    assert.equal(await agent.text(tool), tool);

    const prompt = await agent.text("test_trigger_prompt_change");
    await agent.hears("prompts/list_changed");
    assert.ok(names((await agent.client.listPrompts()).prompts).includes(prompt));
  },
};

for (const clientRevision of CLIENT_REVISIONS) {
  for (const [entrance, transport, revision] of [
    ["stdio", "sse", "2024-11-05"],
    ["http", "stdio", "2025-03-26"],
    ["stdio", "http", "2025-06-18"],
    ["http", "http", "2025-11-25"],
    ["stdio", "stdio", STATELESS],
    ["http", "http", STATELESS],
  ]) {
    test(`a ${clientRevision} client over ${entrance}, a ${revision} upstream over ${transport}`, async (t) => {
      await using upstream = await fixture(transport, revision, "--page-size", "7");
      await using thymus = await Thymus.install({ upstreams: [upstream.entry], policy: NO_SINKS });
      await using agent = await connect(clientRevision, await thymus.entrance(entrance));
      for (const [name, check] of Object.entries(checks)) {
        await t.test(name, { timeout: 20_000 }, () => check(agent, revision));
      }
    });
  }
}

for (const revision of CLIENT_REVISIONS) {
  test(`callers of a ${revision} upstream at the same moment each get their own question`, async () => {
    await using upstream = await fixture("http", revision);
    await using thymus = await Thymus.install({ upstreams: [upstream.entry], policy: NO_SINKS });
    const entrance = await thymus.entrance("http");
    const users = ["Ada", "Ben", "Cy", "Di"];
    const answers = users.map(async (user, index) => {
      await using agent = await connect(CLIENT_REVISIONS[index % 2], entrance, { user });
      const { account } = await json(agent, "test_elicitation", { message: `For ${user}` });
      return [account.content.name, ...agent.asked.map(({ params }) => params.message)];
    });
    assert.deepEqual(
      await Promise.all(answers),
      users.map((user) => [user, `For ${user}`]),
    );
  });
}

test("an older client gets the outcome of a stateless upstream's tasks", async () => {
  await using upstream = await fixture("http", STATELESS);
  await using thymus = await Thymus.install({ upstreams: [upstream.entry], policy: NO_SINKS });
  await using agent = await connect("2025-11-25", await thymus.entrance("stdio"));
  const answers = await json(agent, "multi_input");
  assert.deepEqual(
    answers.map(({ action }) => action),
    ["accept", "accept"],
  );
  assert.equal((await agent.call("failing_job")).isError, true);
  await assert.rejects(agent.call("protocol_error_job"), /The job crashed/);
});

test("a stateless client gets the outcome of an older upstream's task", async () => {
  await using demo = await everything("stdio");
  await using thymus = await Thymus.install({ upstreams: [demo.entry], policy: NO_SINKS });
  await using agent = await connect(STATELESS, await thymus.entrance("http"));
  const args = { topic: "tides", ambiguous: true };
  assert.match(await agent.text("demo_simulate-research-query", args), /Report: tides/);
  assert.ok(agent.asked.some(({ params }) => /tides/.test(params?.message)));
});
