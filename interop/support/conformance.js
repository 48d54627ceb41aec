import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { repositoryPath, run } from "./process.js";
import { temporaryFolder } from "./thymus.js";

const SUITE = repositoryPath("interop/node_modules/@modelcontextprotocol/conformance");

/** The names of the server scenarios that the suite scores for the revision. */
export async function scoredScenarios(revision) {
  const yaml = await readFile(join(SUITE, "requirements", `${revision}.yaml`), "utf8");
  return /^server:\n((?: {2}.*\n)+)/m.exec(yaml)[1].match(/(?<=^ {2}- )\S+/gm);
}

/**
 * Runs the official suite. Gives a map from each scenario that ran, scored or not, to its faults:
 * the checks that failed or drew a warning.
 */
export async function runSuite(url, revision) {
  await using results = await temporaryFolder();
  const options = ["--url", url, "--requirements", revision, "--output-dir", results.path];
  await run({
    command: process.execPath,
    args: [join(SUITE, "dist/index.js"), "server", ...options],
  });
  const faults = new Map();
  for (const folder of await readdir(results.path)) {
    const checks = JSON.parse(await readFile(join(results.path, folder, "checks.json")));
    faults.set(
      /^server-(.+)-\d{4}-\d\d-\d\dT/.exec(folder)[1],
      checks
        .filter(({ status }) => status === "FAILURE" || status === "WARNING")
        .map(({ id, status, errorMessage }) => `${status} ${id}: ${errorMessage}`),
    );
  }
  return faults;
}
