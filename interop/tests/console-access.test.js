// Who gets into the console, its API's shapes, and several processes on one store.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, stat, writeFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { after, describe, test } from "node:test";
import {
  agent,
  installBefore,
  launchBrowser,
  linkTo,
  office,
  ruleOf,
  serving,
  visit,
} from "../support/console.js";
import { eventually } from "../support/process.js";

const browser = await launchBrowser();
const server = await office();
const thymus = await installBefore(server, { policy: { require_approval: ["office_send"] } });
const key = await thymus.key("local");
const gateway = await thymus.serve();
const keyFile = join(thymus.home, "data/thymus-admin.key");
const adminKey = (await readFile(keyFile, "utf8")).trim();

after(async () => {
  await using owned = new AsyncDisposableStack();
  for (const each of [server, thymus, browser]) owned.use(each);
});

const api = (method, path, token, body) =>
  fetch(`${gateway.console}api/${path}`, {
    method,
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
const statusOf = async (...request) => (await api(...request)).status;
const newToken = async () => (await linkTo(thymus)).split("=")[1];
const signedIn = (page) => page.getByText("Live", { exact: true }).waitFor();

describe("signing in", () => {
  test("a link works once, leaves the address bar, and sets no cookie", async () => {
    const link = await linkTo(thymus);
    await using first = await visit(browser, link);
    await signedIn(first);
    assert.equal(first.url(), `${gateway.console}#/trace`);
    assert.deepEqual(await first.context().cookies(), []);
    await first.reload();
    await signedIn(first);

    await using second = await visit(browser, link);
    await second.getByText("That link has been used").waitFor();
    assert.ok(!gateway.service.log.includes("sign-in="));
  });

  test("of many who race for a link, one gets in", async () => {
    const token = await newToken();
    assert.equal(await statusOf("GET", "status", token), 401);
    const racers = Array.from({ length: 8 }, () => statusOf("POST", "session", token));
    assert.deepEqual((await Promise.all(racers)).sort(), [200, ...Array(7).fill(401)]);
  });

  test("links and sessions expire, and a session cannot renew itself", async () => {
    const token = await newToken();
    const { session } = await (await api("POST", "session", adminKey)).json();
    assert.equal(await statusOf("GET", "status", session), 200);
    assert.equal(await statusOf("POST", "session", session), 401);
    using store = new DatabaseSync(join(thymus.home, "data/thymus.db"), { timeout: 10_000 });
    store.prepare("UPDATE console_tokens SET expires = ?").run(Date.now() - 1);
    assert.equal(await statusOf("GET", "status", session), 401);
    assert.equal(await statusOf("POST", "session", token), 401);
  });

  test("the admin key signs in, and signing out ends the session", async () => {
    assert.equal((await stat(keyFile)).mode & 0o777, 0o600);
    await using page = await visit(browser, gateway.console);
    await page.getByLabel("admin key").fill(adminKey);
    await page.keyboard.press("Enter");
    await signedIn(page);
    const session = await page.evaluate(() => localStorage.getItem("thymus-session"));
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByText("You are signed out.").waitFor();
    assert.equal(await statusOf("GET", "status", session), 401);
  });
});

test("at a terminal, run prints a link, and open hands a browser one in a private file", async () => {
  await using own = await installBefore(server);
  const opened = join(own.home, "opened");
  await writeFile(join(own.home, "xdg-open"), `#!/bin/sh\necho "$@" >${opened}\n`, { mode: 0o755 });
  function atTerminal(name) {
    const { command, args, env, cwd } = own.launch(name);
    // The pause keeps the terminal, and so the stand-in for the browser, alive.
    const line = `${[command, ...args].map((word) => `'${word}'`).join(" ")}; sleep 5`;
    return {
      command: "script",
      args: ["-qc", line, "/dev/null"],
      env: { ...env, PATH: `${own.home}:${env.PATH}` },
      cwd,
    };
  }
  await using running = await serving(atTerminal("run"));
  await using opening = await serving(atTerminal("open"));
  const file = await eventually("the browser", async () =>
    (await readFile(opened, "utf8").catch(() => "")).trim(),
  );
  assert.equal((await stat(file)).mode & 0o777, 0o600);
  assert.ok((await readFile(file, "utf8")).includes(opening.link));
  await using page = await visit(browser, running.link);
  await signedIn(page);
  await using redirected = await browser.newPage();
  await redirected.goto(`file://${file}`);
  await signedIn(redirected);
});

describe("the admin API", () => {
  test("refuses no key, a wrong key and a principal's key, on every route", async () => {
    const routes = {
      GET: [
        "status",
        "audit",
        "audit/1",
        "conversations",
        "conversation",
        "approvals",
        "allowances",
        "tools",
        "x",
      ],
      POST: ["session", "approvals/1", "reset", "pins"],
      DELETE: ["session", "allowances"],
    };
    for (const [method, paths] of Object.entries(routes)) {
      for (const path of paths) {
        for (const token of [undefined, "wrong", key]) {
          assert.equal(await statusOf(method, path, token), 401, `${method} ${path}`);
        }
      }
    }
  });

  test("refuses another host name or origin, and cannot be framed or cached", async () => {
    for (const header of [{ host: "rebound.example" }, { origin: "https://out.example" }]) {
      const headers = { ...header, authorization: `Bearer ${adminKey}` };
      const [response] = await once(get(`${gateway.console}api/status`, { headers }), "response");
      assert.equal(response.resume().statusCode, 403);
    }
    const { headers } = await fetch(gateway.console);
    assert.match(
      headers.get("content-security-policy"),
      /default-src 'none'.*frame-ancestors 'none'/,
    );
    assert.equal(headers.get("cache-control"), "no-store");
  });

  for (const approve of [true, false]) {
    test(`takes Steiner's {"approve": ${approve}}, once`, async () => {
      server.sent.length = 0;
      const result = agent(gateway.mcp, key, "api").call("office_send", { to: "a@corp.example" });
      const waiting = async () => (await (await api("GET", "approvals", adminKey)).json())[0];
      const { id, principal, tool } = await eventually("a request", waiting);
      assert.deepEqual([principal, tool], ["local", "office_send"]);
      const answer = (body) => statusOf("POST", `approvals/${id}`, adminKey, body);
      for (const bad of [
        "{",
        "[]",
        {},
        { approve: "true" },
        { answer: "fresh_start" },
        { approve: false, answer: "once" },
      ]) {
        assert.equal(await answer(bad), 400, JSON.stringify(bad));
      }
      assert.equal(await answer({ approve }), 200);
      assert.equal(ruleOf(await result), approve ? undefined : "approval.denied");
      assert.equal(server.sent.length, Number(approve));
      assert.equal(await answer({ approve: true }), 409);
    });
  }

  test("names what is wrong with a request", async () => {
    for (const [status, words, method, path, body] of [
      [400, /"limit" must be/, "GET", "audit?limit=0"],
      [400, /cannot be read/, "GET", "audit?tool=%zz"],
      [404, /no record/, "GET", "audit/99999"],
      [404, /no such request/, "POST", "approvals/0", { approve: true }],
      [400, /"conversation"/, "POST", "reset", { principal: "local" }],
      [409, /no longer the one withheld/, "POST", "pins", { hash: "1:0" }],
      [413, /larger than/, "POST", "pins", { hash: "0".repeat(70_000) }],
    ]) {
      const response = await api(method, path, adminKey, body);
      assert.equal(response.status, status, path);
      assert.match((await response.json()).error, words);
    }
  });
});

describe("several processes", () => {
  test("trace and open serve the store with no gateway, under a configured admin key", async () => {
    await using alone = await installBefore(server, { admin_key: "a-configured-admin-key" });
    await alone.key("local");
    for (const command of ["trace", "open"]) {
      await using served = await serving(alone.launch(command));
      await using page = await visit(browser, served.link);
      await page.getByText("was issued").waitFor();
      await page.getByRole("link", { name: "Upstreams" }).click();
      await page.getByText("not started here").waitFor();
      const headers = { authorization: "Bearer a-configured-admin-key" };
      assert.equal((await fetch(new URL("api/status", served.link), { headers })).status, 200);
    }
  });

  test("a second process shares the console, and takes it over with its sessions", async () => {
    const probe = createServer();
    await once(probe.listen(0, "127.0.0.1"), "listening");
    const admin_listen = `127.0.0.1:${probe.address().port}`;
    await probe[Symbol.asyncDispose]();
    await using shared = await installBefore(server, {
      admin_listen,
      policy: { require_approval: ["office_send"] },
    });
    const first = await shared.serve();

    const { command, args, ...options } = shared.launch("run", "--stdio");
    using second = spawn(command, args, options);
    let said = "";
    for (const stream of [second.stdout, second.stderr]) {
      stream.on("data", (text) => {
        said += text;
      });
    }
    await eventually("sharing", () => said.includes("shared with another process"));
    await using page = await visit(browser, await linkTo(shared));
    await page.getByRole("link", { name: "Approvals" }).click();

    for (const id of [1, 2]) {
      const params = { name: "office_send", arguments: { to: `second${id}@corp.example` } };
      second.stdin.write(
        `${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`,
      );
      const request = page.getByRole("article").filter({ hasText: params.arguments.to });
      await request.getByRole("button", { name: "Allow once" }).click();
      await eventually("the mail", () => server.sent.some(({ to }) => to === params.arguments.to));
      await first.service.stop();
    }
    assert.ok(!said.includes("sign-in="));
    second.stdin.end();
    await once(second, "exit");
  });
});
