// Servers to put behind Thymus. Each has an `entry` for the configuration's list of upstreams.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { repositoryPath, Service } from "./process.js";
import { temporaryFolder } from "./thymus.js";

const official = (name) =>
  repositoryPath(`interop/node_modules/@modelcontextprotocol/${name}/dist/index.js`);

const overStdio = (entry, args) => ({
  entry: { ...entry, transport: "stdio", command: process.execPath, args },
  async [Symbol.asyncDispose]() {},
});

async function overHttp(entry, args, path) {
  const service = new Service({ command: process.execPath, args, env: { PORT: "0" } });
  const origin = await service.logged(/Listening on (http:\/\/[\d.:]+)/);
  return {
    entry: { ...entry, transport: "http", url: origin + path },
    [Symbol.asyncDispose]: () => service.stop(),
  };
}

const start = (transport, entry, args) =>
  transport === "stdio"
    ? overStdio(entry, args)
    : overHttp(entry, args, transport === "sse" ? "/sse" : "/mcp");

/** Our own server, unprefixed. The transport is `stdio`, `http` or `sse`. */
export function fixture(transport, revision, ...flags) {
  const args = [repositoryPath("interop/fixtures/server.js"), "--transport", transport];
  const entry = { name: "fixture", prefix: "" };
  return start(transport, entry, [...args, "--revision", revision, ...flags]);
}

/** The official `server-everything`, named `demo`. The transport is `stdio`, `http` or `sse`. */
export function everything(transport) {
  const preload = ["--import", import.meta.resolve("./loopback.js")];
  const mode = transport === "http" ? "streamableHttp" : transport;
  return start(transport, { name: "demo" }, [...preload, official("server-everything"), mode]);
}

/** Text that a wrong charset would damage. */
export const NOTE = "Café at 8 — 会議室 🍰\n";

/** The official `server-filesystem`, named `fs`, over a new `folder` with NOTE at the path `note`. */
export async function filesystem() {
  const temporary = await temporaryFolder();
  const { path: folder } = temporary;
  const note = join(folder, "note.txt");
  await writeFile(note, NOTE);
  const server = overStdio({ name: "fs" }, [official("server-filesystem"), folder]);
  return { ...server, ...temporary, folder, note };
}
