// A streamed tool loop with Anthropic's SDK. Nothing in it is particular to Thymus:
//
//   npm install @anthropic-ai/sdk
//   ANTHROPIC_BASE_URL=http://127.0.0.1:8385 ANTHROPIC_API_KEY=$(thymus keygen --name app) node anthropic.js
import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";

const getWeather = betaTool({
  name: "get_weather",
  description: "The weather in a city.",
  inputSchema: { type: "object", properties: { city: { type: "string" } } },
  run: ({ city }) => `4 °C and raining in ${city}`,
});

const runner = new Anthropic().beta.messages.toolRunner({
  model: "claude-sonnet-4-6",
  max_tokens: 1024,
  stream: true,
  messages: [{ role: "user", content: "Do I need a coat in Oslo?" }],
  tools: [getWeather],
});

for await (const stream of runner) {
  stream.on("text", (text) => process.stdout.write(text));
  const { stop_reason } = await stream.finalMessage();
  console.log(stop_reason === "refusal" ? "\n(refused)" : "");
}
