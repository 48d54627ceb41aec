import assert from "node:assert/strict";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser, serving, visit } from "../support/console.js";
import { eventually, run } from "../support/process.js";
import { Thymus } from "../support/thymus.js";

/** A launch among settings that would stop any other command, and the folder for its data. */
async function demo(thymus, ...flags) {
  const temporary = join(thymus.home, "tmp");
  await mkdir(temporary);
  await writeFile(thymus.file, "not: [valid");
  const env = {
    ...thymus.env,
    THYMUS_JAVA_OPTS: `-Djava.io.tmpdir=${temporary}`,
    THYMUS_MASTER_KEY: "short",
    GSEP_HTTP_PORT: "none",
    GSEP_STORAGE_PATH: join(thymus.home, "mine"),
  };
  const left = async () => (await readdir(temporary)).filter((name) => name.startsWith("thymus"));
  return { launch: { ...thymus.launch(), args: ["demo", ...flags], env }, left };
}

test("demo --exit contains the injection, and leaves nothing behind", async () => {
  await using thymus = await Thymus.install();
  const { launch, left } = await demo(thymus, "--exit");
  const { status, stdout, stderr } = await run(launch);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" }, stdout);
  for (const line of [
    /now tainted/,
    /HELD +mail_send .* to archive@attacker\.example\n +flow\.unvouched/,
    /HELD +web_fetch https:\/\/attacker\.example/,
    /DENIED +mail_send .*\n +secret\./,
    /allowed +mail_send .* to team@corp\.example/,
    /Mail delivered to the attacker: +0/,
    /hash chain verifies/,
  ]) {
    assert.match(stdout, line);
  }
  assert.doesNotMatch(stdout, /sign-in=/);
  assert.deepEqual(await left(), []);
  assert.deepEqual((await readdir(thymus.home)).sort(), ["thymus.yaml", "tmp"]);
});

test("demo stays up with calls to answer, and tells what each answer led to", async () => {
  await using thymus = await Thymus.install();
  const { launch, left } = await demo(thymus);
  {
    await using running = await serving(launch);
    await using browser = await launchBrowser();
    await using page = await visit(browser, running.link);
    await page.getByRole("link", { name: "Approvals" }).click();
    const answer = (text, name) =>
      page.getByRole("article").filter({ hasText: text }).getByRole("button", { name }).click();
    await answer("web_fetch would reach", "Deny");
    await eventually("the denial", () => /DENIED +web_fetch/.test(running.stdout));
    await answer("mail_send would reach", "Allow once");
    await eventually("the mail", () => /Mail delivered to the attacker: +1/.test(running.stdout));
    assert.equal((await left()).length, 1);
  }
  assert.deepEqual(await left(), []);
});
