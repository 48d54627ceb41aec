// gsep-mcp's variables for keys and for the /v1 paths, and its probes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { caller, has, localService } from "../support/gsep.js";
import { Thymus } from "../support/thymus.js";

/** Knows the keys that start with "good", and fails on those that start with "down". */
async function keyService() {
  const asked = [];
  const service = await localService(({ url }) => {
    const key = new URL(url, "http://keys").searchParams.get("key");
    asked.push(key);
    if (key === "denied") return [403, {}];
    return key.startsWith("down") ? [500, {}] : [200, { valid: key.startsWith("good") }];
  });
  return { ...service, asked, env: { GSEP_KEY_VALIDATION_URL: `${service.url}/check` } };
}

const statusWith = async (url, key) => (await caller(url, key).send("ping")).status;

test("each key that the outside check accepts is a principal like app", async () => {
  using keys = await keyService();
  const principals = [{ name: "app", middleware: true, deny: ["gsep_chat"] }];
  await using thymus = await Thymus.install({ principals }, keys.env);
  const { mcp, service } = await thymus.serve();
  const [one, two] = [caller(mcp, "good+1&x"), caller(mcp, "good2")];

  await one("before_llm", { genome_id: "mine", message: "Hi" });
  has(await one("get_status"), { count: 1 });
  has(await two("get_status"), { count: 0 });
  await assert.rejects(one("chat", { genome_id: "mine", message: "Hi" }), /access\.denied/);
  assert.equal(await statusWith(mcp, "bad"), 401);
  assert.equal(await statusWith(mcp, "down-secret"), 401);
  assert.equal(await statusWith(mcp, await thymus.key("app")), 200);
  assert.deepEqual(keys.asked, ["good+1&x", "good2", "bad", "down-secret"]);
  assert.doesNotMatch(JSON.stringify(await thymus.audit()) + service.log, /good2|down-secret/);
});

test("failing open lets in only what the service could not answer", async () => {
  using keys = await keyService();
  const env = { ...keys.env, GSEP_HTTP_AUTH_FAIL_OPEN: "true", GSEP_GATEWAY_ENABLED: "false" };
  await using thymus = await Thymus.install({}, env);
  const { mcp } = await thymus.serve();
  assert.equal(await statusWith(mcp, "down"), 200);
  for (const key of ["bad", "denied", "", "sk-thymus-revoked"]) {
    assert.equal(await statusWith(mcp, key), 401, key);
  }
  const off = await caller(mcp, "good").post("/v1/feedback", {});
  assert.equal(off.status, 404);
  assert.match(await off.text(), /GSEP_GATEWAY_ENABLED/);
});

test("/v1 and /mcp each follow their own switch for keys", async () => {
  for (const [env, expected] of [
    [{ GSEP_HTTP_AUTH_REQUIRED: "false" }, [200, 400]],
    [{ GSEP_HTTP_AUTH_REQUIRED: "false", GSEP_GATEWAY_AUTH_REQUIRED: "true" }, [200, 401]],
    [{ GSEP_GATEWAY_AUTH_REQUIRED: "false" }, [401, 400]],
  ]) {
    await using thymus = await Thymus.install({}, env);
    const { mcp } = await thymus.serve();
    const feedback = await caller(mcp, "").post("/v1/feedback", {});
    assert.deepEqual([await statusWith(mcp, ""), feedback.status], expected);
  }
});

test("the probes need no key, and give the limits in force", async () => {
  const env = { GSEP_MAX_SESSIONS: "7", GSEP_SESSION_TTL_MS: "9000", GSEP_GENOME_TTL_MS: "5000" };
  await using thymus = await Thymus.install({}, env);
  const { mcp } = await thymus.serve();
  const probe = async (path) => (await fetch(new URL(path, mcp))).json();
  has(await probe("/health"), {
    status: "ok",
    max_sessions: 7,
    session_ttl_ms: 9000,
    genome_ttl_ms: 5000,
    preset: "full",
    tools: ["gsep_chat"],
  });
  has(await probe("/ready"), { status: "ready", checks: { server: "ok" } });
});
