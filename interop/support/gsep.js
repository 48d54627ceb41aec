// What the tests of the gsep tools share: a plain JSON-RPC caller, and local stand-ins for services.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A loopback server. `answer(request)` gives a status and a JSON body. */
export async function localService(answer) {
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

/** An OpenAI provider that gives the queued `replies`, then "Hello.", and keeps what it `heard`. */
export async function scriptedModel() {
  const heard = [];
  const replies = [];
  const service = await localService(async (request) => {
    heard.push({ authorization: request.headers.authorization, ...(await json(request)) });
    const message = { role: "assistant", content: replies.shift() ?? "Hello." };
    return [200, { choices: [{ message }], usage: { prompt_tokens: 30, completion_tokens: 10 } }];
  });
  const env = { OPENAI_API_KEY: "key-of-the-operator", OPENAI_BASE_URL: `${service.url}/v1` };
  return { ...service, heard, replies, env };
}

/** Calls `/mcp` as a workflow does. `gsep("chat", ...)` gives the answer, or throws its error. */
export function caller(url, key, headers = {}) {
  const post = (path, body) =>
    fetch(new URL(path, url), {
      method: "POST",
      headers: { "x-api-key": key, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
  const send = (method, params) => post("/mcp", { jsonrpc: "2.0", id: 1, method, params });
  const raw = async (tool, args) => {
    const response = await send("tools/call", { name: `gsep_${tool}`, arguments: args });
    const { result, error } = await response.json();
    if (error) throw new Error(error.message);
    return result;
  };
  const gsep = async (tool, args = {}) => {
    const { isError, content, structuredContent, _meta } = await raw(tool, args);
    if (isError) throw new Error(`${_meta["dev.thymus/verdict"].rule}: ${content[0].text}`);
    if (tool !== "chat") assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    return structuredContent;
  };
  const tools = async () => (await (await send("tools/list")).json()).result.tools;
  return Object.assign(gsep, { post, send, raw, tools });
}

/** Asserts that `actual` has at least the `expected` fields. */
export const has = assert.partialDeepStrictEqual;
