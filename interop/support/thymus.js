// Runs Thymus as a user does, through its launcher, with nothing of the user's in reach.
//
//   await using thymus = await Thymus.install({ upstreams: [...] });
//   const key = await thymus.key("local");
//   const { mcp, console } = await thymus.serve();
import { once } from "node:events";
import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { output, repositoryPath, run, Service } from "./process.js";

const LAUNCHER = repositoryPath("thymus");
const SETTING = /_API_KEY$|_BASE_URL$|^(OLLAMA|GSEP|THYMUS)_/;

/** Stands where Thymus looks for a model when a test gives it no provider. */
const noProvider = createServer((_, response) => response.writeHead(503).end()).unref();
await once(noProvider.listen(0, "127.0.0.1"), "listening");
const OLLAMA_HOST = `http://127.0.0.1:${noProvider.address().port}`;

// The launcher may rebuild, which needs the user's own Maven set-up and is no part of a test's time.
const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
await output({
  command: LAUNCHER,
  args: ["version"],
  env: { ...Object.fromEntries(inherited), OLLAMA_HOST },
  timeout: 0,
});

/** A temporary folder, removed on disposal. */
export async function temporaryFolder() {
  const path = await realpath(await mkdtemp(join(tmpdir(), "interop-")));
  return { path, [Symbol.asyncDispose]: () => rm(path, { recursive: true, force: true }) };
}

export class Thymus {
  #owned = new AsyncDisposableStack();

  /**
   * Makes a home folder that holds the configuration, with free ports unless it names others.
   * Thymus's environment is `env` and the little that its launcher needs.
   */
  static async install(configuration = {}, env = {}) {
    const thymus = new Thymus();
    thymus.home = thymus.#owned.use(await temporaryFolder()).path;
    const { PATH, JAVA_HOME } = process.env;
    thymus.env = { PATH, ...(JAVA_HOME && { JAVA_HOME }), HOME: thymus.home, OLLAMA_HOST, ...env };
    thymus.file = join(thymus.home, "thymus.yaml");
    const defaults = { listen: "127.0.0.1:0", admin_listen: "127.0.0.1:0", data_dir: "data" };
    await writeFile(thymus.file, JSON.stringify({ ...defaults, ...configuration }, null, 2));
    return thymus;
  }

  /** How to start a command, in the form that the SDKs' stdio transports take. */
  launch(...args) {
    const { env, home: cwd } = this;
    return { command: LAUNCHER, args: [...args, "--config", this.file], env, cwd };
  }

  /** Runs a command. Gives its `status`, `stdout` and `stderr`. */
  run(...args) {
    return run(this.launch(...args));
  }

  /** A new key for the principal. */
  async key(principal) {
    return (await output(this.launch("keygen", "--name", principal))).trim();
  }

  /** The whole audit trail. */
  async audit() {
    const lines = await output(this.launch("audit", "--json", "--limit", "0"));
    return lines
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Starts the gateway. Gives the `mcp`, `llm` and `console` addresses, and the `service` itself. */
  async serve() {
    const service = this.#owned.use(new Service(this.launch("run")));
    return {
      service,
      mcp: await service.logged(/MCP endpoint: (http:\S+\/mcp)/),
      llm: /LLM gateway: (http:\S+)/.exec(service.log)?.[1],
      console: await service.logged(/Console: (http:\/\/[^/\s]+\/)/),
    };
  }

  /** What a client needs to come in as `local`: a launch for stdio, or a `url` and a `key`. */
  async entrance(transport) {
    if (transport === "stdio") return this.launch("run", "--stdio");
    return { key: await this.key("local"), url: (await this.serve()).mcp };
  }

  [Symbol.asyncDispose]() {
    return this.#owned.disposeAsync();
  }
}

/** Every result is scanned and taints, but no tool is a sink, so the policy stops no honest call. */
export const NO_SINKS = {
  untrusted_sources: ["*"],
  external_sinks: [],
  public_sinks: [],
  mutating_tools: [],
};
