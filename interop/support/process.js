import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** The absolute path of a file in the repository. */
export const repositoryPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Polls until `probe` gives something truthy, and returns it. `what` names it in a failure. */
export async function eventually(what, probe, seconds = 30) {
  for (const limit = Date.now() + seconds * 1000; Date.now() < limit; await sleep(20)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** Runs `{command, args, env, cwd}` to its end. Gives its `status`, `stdout` and `stderr`. */
export function run({ command, args, ...options }, input) {
  return new Promise((resolve) => {
    const limits = { maxBuffer: Number.POSITIVE_INFINITY, timeout: 170_000 };
    const child = execFile(command, args, { ...limits, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

/** Like {@link run}, but gives stdout alone and throws unless the command succeeds. */
export async function output(launch, input) {
  const { status, stdout, stderr } = await run(launch, input);
  if (status !== 0) throw new Error(`${launch.command} ended with ${status}:\n${stderr}${stdout}`);
  return stdout;
}

/** A process that runs until it is disposed of. */
export class Service {
  #child;
  #exit;

  /** All that it has written to stderr. */
  log = "";

  constructor({ command, args, ...options }) {
    this.#child = spawn(command, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    this.#exit = once(this.#child, "exit");
    this.#child.stderr.setEncoding("utf8").on("data", (text) => {
      this.log += text;
    });
  }

  /** Waits for the pattern to appear in the log, and gives its first group. */
  logged(pattern) {
    return eventually(pattern, () => {
      if (this.#child.exitCode !== null) throw new Error(`The process ended:\n${this.log}`);
      return pattern.exec(this.log)?.[1];
    });
  }

  async stop(signal = "SIGTERM") {
    this.#child.kill(signal);
    await this.#exit;
  }

  [Symbol.asyncDispose]() {
    return this.stop();
  }
}
