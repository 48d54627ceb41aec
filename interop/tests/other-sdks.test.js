// The Python and Java clients. Each program under clients/ takes the same tour of the official
// servers behind Thymus, and prints what it saw.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { output, repositoryPath } from "../support/process.js";
import { NO_SINKS, Thymus } from "../support/thymus.js";
import { everything, filesystem, NOTE } from "../support/upstreams.js";

const JAVA_PROJECT = repositoryPath("interop/clients/java");

/** What any client's tour reports, each value as text. */
const SEEN = {
  tools: /fs_read_text_file/,
  note: new RegExp(`^${NOTE}$`),
  prompts: /demo_args-prompt/,
  prompt: /Oslo/,
  resources: /document\/features\.md/,
  templates: /dynamic\/text\/\{resourceId\}/,
  resource: /Resource 7/,
  completion: /^Sales Support$/,
  progress: /^1$/,
  elicitation: /Name: Ada/,
  update: /features\.md$/,
};

/** What a tour in a session adds. Java's stateless client has no sampling, roots or logs. */
const SEEN_IN_SESSION = {
  ...SEEN,
  sampling: /Sampled for Ada/,
  roots: /URI: file:.*interop-/,
  log: /level.message/,
};

let classPath;

before(async () => {
  await output({ command: "mvn", args: ["-B", "-q", "compile"], cwd: JAVA_PROJECT });
  const libraries = await readFile(join(JAVA_PROJECT, "target/classpath"), "utf8");
  classPath = join(JAVA_PROJECT, "target/classes") + delimiter + libraries;
});

const java = (name) => () => [
  process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java",
  ...["-XX:TieredStopAtLevel=1", "-cp", classPath, `dev.thymus.interop.${name}`],
];

for (const [name, commandLine, expected] of [
  ["Python", () => ["python3", repositoryPath("interop/clients/tour.py")], SEEN_IN_SESSION],
  ["Java session", java("SessionTour"), SEEN_IN_SESSION],
  ["Java stateless", java("StatelessTour"), SEEN],
]) {
  for (const [entrance, transport] of [
    ["stdio", "stdio"],
    ["http", "http"],
  ]) {
    test(`the ${name} client over ${entrance}`, async () => {
      await using files = await filesystem();
      await using demo = await everything(transport);
      const upstreams = [files.entry, demo.entry];
      await using thymus = await Thymus.install({ upstreams, policy: NO_SINKS });
      const root = pathToFileURL(files.folder).href;
      const { url, key, command, args } = await thymus.entrance(entrance);
      const plan = JSON.stringify({ url, key, command, args, note: files.note, root });

      const [program, ...flags] = commandLine();
      const seen = JSON.parse(
        await output({ command: program, args: [...flags, plan], env: thymus.env }),
      );
      for (const [step, pattern] of Object.entries(expected)) assert.match(seen[step], pattern);
    });
  }
}
