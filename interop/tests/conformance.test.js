// The official conformance suite, with Thymus between it and our own upstream.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runSuite, scoredScenarios } from "../support/conformance.js";
import { NO_SINKS, Thymus } from "../support/thymus.js";
import { fixture } from "../support/upstreams.js";

const OLD = "2025-11-25";
const NEW = "2026-07-28";
const SCORED = { [OLD]: 30, [NEW]: 37 };

async function throughThymus(revision, transport, upstreamRevision) {
  await using upstream = await fixture(transport, upstreamRevision);
  await using thymus = await Thymus.install(
    { upstreams: [upstream.entry], policy: NO_SINKS },
    { GSEP_HTTP_AUTH_REQUIRED: "false" },
  );
  return await runSuite((await thymus.serve()).mcp, revision);
}

function assertPassed(faults, scenarios) {
  const outcomes = scenarios.map((name) => [name, faults.get(name) ?? ["did not run"]]);
  assert.deepEqual(Object.fromEntries(outcomes.filter(([, found]) => found.length > 0)), {});
}

for (const [revision, transport, upstreamRevision] of [
  [OLD, "http", OLD],
  [OLD, "stdio", OLD],
  [OLD, "sse", "2024-11-05"],
  [OLD, "http", NEW],
  [NEW, "http", NEW],
  [NEW, "stdio", NEW],
]) {
  const count = `${SCORED[revision]} of ${SCORED[revision]}`;
  test(`${revision}: ${count} before a ${upstreamRevision} upstream over ${transport}`, async () => {
    const scored = await scoredScenarios(revision);
    assert.equal(scored.length, SCORED[revision]);
    const faults = await throughThymus(revision, transport, upstreamRevision);
    assertPassed(faults, scored);
    // The suite also runs scenarios that it does not score, such as those of the tasks extension.
    assertPassed(faults, [...faults.keys()]);
  });
}

/** These need a question's key, or several questions in one message. The old era has neither. */
const NEED_A_NEW_UPSTREAM = [
  "input-required-result-basic-elicitation",
  "input-required-result-ignore-extra-params",
  "input-required-result-multiple-input-requests",
];

test(`${NEW}: the 34 that a ${OLD} upstream can express`, async () => {
  const scored = await scoredScenarios(NEW);
  const possible = scored.filter((name) => !NEED_A_NEW_UPSTREAM.includes(name));
  assert.equal(possible.length, 34);
  assertPassed(await throughThymus(NEW, "http", OLD), possible);
});
