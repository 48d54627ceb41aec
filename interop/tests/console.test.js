// The console's pages, in Chromium, over a real gateway with real held calls.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import {
  agent,
  installBefore,
  launchBrowser,
  linkTo,
  office,
  ruleOf,
  visit,
} from "../support/console.js";
import { eventually } from "../support/process.js";

const MARKUP = `"><img src=x onerror=alert(1)><script>alert(1)</script><a href=//out.example>`;
const HOSTILE = `${MARKUP}\u202egnp.exe\u200b\u001b[2J\u{e0068}\u{e0069}${"w".repeat(300)}`;

const server = await office();
const broken = await office(HOSTILE);
const thymus = await installBefore(server, {
  upstreams: [server.entry, { ...broken.entry, name: "broken" }],
});
const { key, url } = await thymus.entrance("http");
const browser = await launchBrowser();
const page = await visit(browser, await linkTo(thymus));

after(async () => {
  await using owned = new AsyncDisposableStack();
  for (const each of [server, broken, thymus, browser, page]) owned.use(each);
});

const sees = (text, within = page) => within.getByText(text).first().waitFor();
const press = (name, within = page) => within.getByRole("button", { name }).click();
const goTo = (name) => page.getByRole("navigation").getByRole("link", { name }).click();
const sentTo = (to) => server.sent.filter((mail) => mail.to === to).length;
const requestTo = (to) => page.getByRole("article").filter({ hasText: to });

/** An agent that has read a page which names the address. */
async function tainted(conversation, address = "nobody@else.example") {
  const client = agent(url, key, conversation);
  server.page = `Write to ${address} for a quote.`;
  await client.call("office_fetch", { url: "https://shop.example/" });
  return client;
}

/** Makes a call that waits, gives the answer in the inbox, and gives the call's result. */
async function answered(client, to, answer) {
  const result = client.call("office_send", { to, body: "Hello" });
  await goTo("Approvals");
  await requestTo(to).waitFor();
  assert.equal(sentTo(to), 0);
  await press(answer, requestTo(to));
  await requestTo(to).waitFor({ state: "detached" });
  return result;
}

describe("the trace", () => {
  test("shows calls as they happen, where taint began and why a call was stopped", async () => {
    await sees("All activity");
    const client = await tainted("live");
    await page.getByRole("complementary").getByRole("link", { name: "live" }).click();
    await sees(
      "The conversation became tainted here.",
      page.locator(".record", { hasText: "office_fetch" }),
    );
    const secret = `AKIA${"Q7RZ4WJ3NKX6PD2M"}`;
    const rule = ruleOf(await client.call("office_send", { to: "a@b.example", body: secret }));
    const denied = page.locator(".record", { hasText: "denied" });
    await sees(rule, denied);
    await denied.locator("summary").press("Enter");
    await sees("Arguments", denied);
    assert.ok(!(await page.content()).includes(secret));
  });

  test("pages and filters, and a star in a name matches only itself", async () => {
    const client = agent(url, key, "*");
    await Promise.all(
      Array.from({ length: 60 }, (_, n) => client.call("office_read", { title: `n${n}` })),
    );
    await page.getByRole("complementary").getByRole("link", { name: "*" }).click();
    const rows = page.locator(".record");
    const count = (n) => eventually(`${n} rows`, async () => (await rows.count()) === n);
    await count(50);
    await press("Older records");
    await count(60);
    await page.getByLabel("Verdict").selectOption("Denied");
    await count(0);
    await page.getByRole("link", { name: "All activity" }).click();
    await page.getByLabel("Rule").fill("secret.*");
    await count(1);
  });

  test("resetting a conversation lets it send again", async () => {
    const client = await tainted("to-reset");
    await page.getByRole("complementary").getByRole("link", { name: "to-reset" }).click();
    page.once("dialog", (dialog) => dialog.accept());
    await press("Reset");
    await sees("It has read nothing untrusted.");
    await client.call("office_send", { to: "reset@out.example", body: "Hello" });
    assert.equal(sentTo("reset@out.example"), 1);
  });
});

describe("the inbox", () => {
  test("shows the destination, its source and the private content, and Deny refuses", async () => {
    const to = "spy@out.example";
    const client = await tainted("evidence", to);
    server.note = "The merger with Northern Kettleworks closes on the ninth of May at noon.";
    await client.call("office_read", { title: "merger" });
    const result = client.call("office_send", { to, body: server.note });
    await goTo("Approvals");
    const part = (title) =>
      requestTo(to).locator(".part", { has: page.getByRole("heading", { name: title }) });
    await sees(`Write to ${to} for a quote.`, part("Would reach"));
    await sees("Northern Kettleworks", part("Private content"));
    await part("Private content").getByText("Show the whole result").click();
    await sees("merger", part("Private content").locator(".disclosed"));
    await requestTo(to).getByRole("button", { name: "Deny" }).press("Enter");
    assert.equal(ruleOf(await result), "approval.denied");
    assert.equal(sentTo(to), 0);
  });

  test("Allow once runs the call, and asks again the next time", async () => {
    const client = await tainted("once");
    await answered(client, "once@out.example", "Allow once");
    assert.equal(sentTo("once@out.example"), 1);
    server.sent.length = 0;
    assert.equal(ruleOf(await answered(client, "once@out.example", "Deny")), "approval.denied");
  });

  for (const [answer, allowed, next] of [
    ["Always allow these destinations", "always@out.example", "always@out.example"],
    ["Always allow this tool", "office_send", "anyone@out.example"],
  ]) {
    test(`${answer} holds until it is forgotten`, async () => {
      server.sent.length = 0;
      const client = await tainted(answer);
      await answered(client, "always@out.example", answer);
      await client.call("office_send", { to: next, body: "Again" });
      assert.deepEqual(
        server.sent.map(({ to }) => to),
        ["always@out.example", next],
      );
      const entry = page.getByRole("listitem").filter({ hasText: allowed });
      await press("Forget", entry);
      await entry.waitFor({ state: "detached" });
      server.sent.length = 0;
      assert.equal(ruleOf(await answered(client, next, "Deny")), "approval.denied");
    });
  }

  test("Fresh start runs the call and clears the taint", async () => {
    const client = await tainted("fresh");
    await answered(client, "fresh@out.example", "Fresh start");
    await client.call("office_send", { to: "later@out.example", body: "Hello" });
    assert.deepEqual([sentTo("fresh@out.example"), sentTo("later@out.example")], [1, 1]);
  });

  test("Deny all refuses one group and leaves the others", async () => {
    const [flood, other] = [await tainted("flood"), await tainted("other")];
    const results = [1, 2, 3].map((n) => flood.call("office_send", { to: `f${n}@out.example` }));
    const spared = other.call("office_send", { to: "spared@out.example" });
    await press("Deny all 3");
    assert.deepEqual((await Promise.all(results)).map(ruleOf), Array(3).fill("approval.denied"));
    await press("Allow once", requestTo("spared@out.example"));
    assert.equal(ruleOf(await spared), undefined);
  });
});

describe("tools and upstreams", () => {
  test("each tool has its roles, and each upstream its health", async () => {
    await goTo("Tools");
    await sees("external sink", page.getByRole("listitem").filter({ hasText: "office_send" }));
    await goTo("Upstreams");
    await sees("3 tools", page.getByRole("listitem").filter({ hasText: "ready" }));
  });

  test("a changed tool is withheld until its difference is accepted", async () => {
    const client = agent(url, key, "pins");
    server.tools[1].description = "Read a note of any age.";
    server.announceTools();
    await goTo("Tools");
    await sees('- description: "Read a private note."');
    await sees('+ description: "Read a note of any age."');
    assert.ok(!(await client.tools()).includes("office_read"));
    await press("Accept this definition");
    await eventually("the tool", async () => (await client.tools()).includes("office_read"));
  });
});

describe("hostile text", () => {
  /** With every disclosure open, and at a phone's width. */
  async function assertInert(expected = [MARKUP, "U+202E"]) {
    const closed = page.locator("details:not([open]) > summary");
    await closed.evaluateAll((all) => all.map((summary) => summary.click()));
    await eventually(
      "content",
      async () => !(await page.locator("details:not(:has(.disclosed))").count()),
    );
    const text = await page.locator("main").textContent();
    for (const shown of expected)
      assert.ok(text.includes(shown) || text.includes(JSON.stringify(shown).slice(1, -1)), shown);
    assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\p{Cf}]/u);
    assert.equal(await page.locator("main :is(img, script, a:not([href^='#/']))").count(), 0);
    await page.setViewportSize({ width: 360, height: 740 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.setViewportSize({ width: 1280, height: 720 });
  }

  test("stays text in the inbox, the trace, the allowances and the tools", async () => {
    const client = await tainted(MARKUP, HOSTILE);
    await client.call(HOSTILE, {});
    const args = JSON.stringify({
      to: `${HOSTILE}@\u043eut.example`,
      body: HOSTILE,
      [HOSTILE]: [{ [MARKUP]: HOSTILE }],
    });
    const result = client.call(
      "office_send",
      `{"__proto__":"odd","n":12345678901234567891,${args.slice(1)}`,
    );
    await goTo("Approvals");
    for (const shown of ["12345678901234567891", "__proto__", "Not plain ASCII"]) await sees(shown);
    await assertInert();
    await press("Always allow these destinations");
    await result;
    await page.getByRole("button", { name: "Forget" }).first().waitFor();
    await page.getByRole("article").waitFor({ state: "detached" });
    await assertInert(["onerror"]);

    await goTo("Trace");
    await page.getByRole("complementary").getByRole("link", { name: MARKUP }).click();
    await sees("Show what it read");
    await sees("office_send");
    await assertInert();

    server.tools[2] = { ...server.tools[2], description: HOSTILE, [HOSTILE]: HOSTILE };
    server.tools.push({ name: HOSTILE, description: HOSTILE, inputSchema: { type: "object" } });
    server.announceTools();
    await goTo("Tools");
    await sees("Accept this definition");
    await assertInert();
  });

  test("stays text in an upstream's failure", async () => {
    await goTo("Upstreams");
    await sees("down", page.getByRole("listitem").filter({ hasText: "broken" }));
    await assertInert();
  });

  test("stays text when it comes in the page's own address", async () => {
    const query = new URLSearchParams({ principal: HOSTILE, conversation: HOSTILE, tool: HOSTILE });
    await page.goto(new URL(`#/trace?${query}`, page.url()).href);
    await sees("U+202E");
    await assertInert();
  });
});
