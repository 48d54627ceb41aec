// What a genome keeps across reloads, evictions and restarts, and what happens if it is altered.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { caller, has } from "../support/gsep.js";
import { Thymus } from "../support/thymus.js";

test("a genome", async (t) => {
  const genomes = [{ id: "bank*", identity: "You are Penny." }];
  const env = { THYMUS_API_KEY: "key-of-the-app", GSEP_MAX_GENOMES: "1", GSEP_PRESET: "minimal" };
  await using thymus = await Thymus.install({ genomes }, env);
  let served;
  let app;
  const restart = async (meanwhile = () => {}) => {
    await served?.service.stop("SIGKILL");
    meanwhile();
    served = await thymus.serve();
    app = caller(served.mcp, env.THYMUS_API_KEY);
  };
  const promptOf = async (conversation_id, genome_id = "bank") =>
    (await app("before_llm", { genome_id, conversation_id, message: "Hi" })).enhanced_prompt;
  await restart();
  const first = await promptOf("old");

  await t.test("gives a changed core only to new conversations", async () => {
    await writeFile(thymus.file, (await readFile(thymus.file, "utf8")).replace("Penny", "Nick"));
    await served.service.logged(/(reloaded)/);
    assert.equal(await promptOf("old"), first);
    assert.equal(await promptOf("new"), first.replace("Penny", "Nick"));
  });

  await t.test("loses nothing to eviction or a crash", async () => {
    const ids = { genome_id: "bank", conversation_id: "old" };
    await app("after_llm", { ...ids, user_message: "Hi", response: "Hello." });
    await app("after_tool", { ...ids, tool_name: "web_fetch", tool_result: "Rain is likely." });
    await app("record_feedback", { ...ids, satisfied: true });
    await promptOf("old", "bank-2");
    await promptOf("old", "other");
    has(await (await fetch(new URL("/health", served.mcp))).json(), { genomes: 1, max_genomes: 1 });
    await restart();

    assert.equal(await promptOf("old"), first);
    has(await app("get_status"), {
      active_genomes: ["bank", "bank-2", "other"],
      preset: "minimal",
    });
    has(await app("get_status", ids), { interactions: 1, fitness: { satisfaction: { count: 1 } } });
    has(await app("record_feedback", { ...ids, satisfied: false }), { counted: false });
    const mail = { tool_name: "mail_send", tool_input: { to: "eve@evil.example" } };
    has(await app("before_tool", { ...ids, ...mail }), { allowed: false });
  });

  await t.test("is quarantined when its core is altered, even with a matching hash", async () => {
    await restart(() => {
      using store = new DatabaseSync(join(thymus.home, "data", "thymus.db"));
      const alter = (name, change) =>
        store.exec(`UPDATE genome_versions SET ${change}
          WHERE number = 1 AND genome = (SELECT id FROM genomes WHERE name = '${name}')`);
      alter("bank", "core = replace(core, 'Penny', 'Eve')");
      alter("bank-2", `core = '{}', sha256 = '${createHash("sha256").update("{}").digest("hex")}'`);
    });
    await assert.rejects(promptOf("new"), /genome\.quarantined.*genome restore/);
    await assert.rejects(promptOf("new", "bank-2"), /genome\.quarantined/);
    has(await app("get_status", { genome_id: "bank" }), { health: { status: "quarantined" } });
    assert.ok(await promptOf("new", "other"));
    assert.match((await thymus.run("genome", "list")).stdout, /bank +app +quarantined/);
    assert.equal((await thymus.run("genome", "show", "bank")).status, 1);
  });

  await t.test("serves again, without what was altered, once a person restores it", async () => {
    assert.equal((await thymus.run("genome", "restore", "bank")).status, 0);
    assert.match(await promptOf("old"), /^You are Nick\./);
    const { stdout } = await thymus.run("genome", "show", "bank");
    assert.match(stdout, /health: ok\nsatisfaction: 0\.9 \(mean of 1\)\ntokens: unknown/);
    const acts = (await thymus.audit()).filter(({ event }) => event === "genome");
    assert.match(acts.at(-1).reason, /bank: The quarantine was lifted/);
  });
});
