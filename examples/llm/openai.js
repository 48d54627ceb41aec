// A streamed tool loop with OpenAI's SDK. Nothing in it is particular to Thymus:
//
//   npm install openai
//   OPENAI_BASE_URL=http://127.0.0.1:8385/v1 OPENAI_API_KEY=$(thymus keygen --name app) node openai.js
import OpenAI from "openai";

const getWeather = ({ city }) => `4 °C and raining in ${city}`;

const runner = new OpenAI().chat.completions.runTools({
  // Thymus's default model, whichever provider runs it.
  model: "default",
  stream: true,
  messages: [{ role: "user", content: "Do I need a coat in Oslo?" }],
  tools: [
    {
      type: "function",
      function: {
        name: "get_weather",
        description: "The weather in a city.",
        parameters: { type: "object", properties: { city: { type: "string" } } },
        function: getWeather,
        parse: JSON.parse,
      },
    },
  ],
});
runner.on("content", (text) => process.stdout.write(text));

const { choices } = await runner.finalChatCompletion();
console.log(choices[0].finish_reason === "content_filter" ? "\n(refused)" : "");
