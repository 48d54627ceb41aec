"""A streamed tool loop over the Responses API, for one of an application's many customers.

pip install openai
export OPENAI_BASE_URL=http://127.0.0.1:8385/v1 OPENAI_API_KEY=$(thymus keygen --name app)
python openai_client.py
"""

import json

from openai import OpenAI

TOOLS = [
    {
        "type": "function",
        "name": "get_weather",
        "description": "The weather in a city.",
        "parameters": {"type": "object", "properties": {"city": {"type": "string"}}},
    }
]


def get_weather(city):
    return f"4 °C and raining in {city}"


# Naming the conversation is optional. It keeps taint even when the history is summarised.
client = OpenAI(default_headers={"X-Thymus-Conversation": "ticket-1042"})
history = [{"role": "user", "content": "Do I need a coat in Oslo?"}]

while True:
    events = client.responses.create(
        model="default", input=history, tools=TOOLS, user="customer-7", stream=True
    )
    for event in events:
        if event.type == "response.output_text.delta":
            print(event.delta, end="", flush=True)
        elif event.type in ("response.completed", "response.incomplete"):
            output = event.response.output
    calls = [item for item in output if item.type == "function_call"]
    if not calls:
        break
    history += output
    for call in calls:
        result = get_weather(**json.loads(call.arguments))
        history.append({"type": "function_call_output", "call_id": call.call_id, "output": result})
print()
