"""Tours the official servers behind Thymus with the Python SDK, and prints what it saw as JSON.

The one argument is a JSON plan: a `url` and `key`, or a `command` with `args`; the path
of a `note` to read; and the user's `root`.
"""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager

import httpx
from mcp import ClientSession, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client

DOCUMENT = "demo://resource/static/document/features.md"


@asynccontextmanager
async def streams(plan):
    if "url" in plan:
        async with (
            httpx.AsyncClient(
                headers={"Authorization": f"Bearer {plan['key']}"}, timeout=30
            ) as http,
            streamable_http_client(plan["url"], http_client=http) as (read, write, _),
        ):
            yield read, write
    else:
        server = StdioServerParameters(
            command=plan["command"], args=plan["args"], env=dict(os.environ)
        )
        async with stdio_client(server) as pair:
            yield pair


class User:
    """Answers the servers' questions and queues their notifications."""

    def __init__(self, root):
        self.root = root
        self.progress, self.logs, self.updates = (asyncio.Queue() for _ in range(3))

    async def elicit(self, _context, _params):
        return types.ElicitResult(action="accept", content={"name": "Ada"})

    async def sample(self, _context, _params):
        content = types.TextContent(type="text", text="Sampled for Ada")
        return types.CreateMessageResult(role="assistant", model="scripted", content=content)

    async def list_roots(self, _context):
        return types.ListRootsResult(roots=[types.Root(uri=self.root)])

    async def on_progress(self, progress, _total, _message):
        await self.progress.put(f"{progress:g}")

    async def on_message(self, message):
        match message:
            case types.ServerNotification(root=types.ResourceUpdatedNotification(params=params)):
                await self.updates.put(str(params.uri))
            case types.ServerNotification(root=types.LoggingMessageNotification(params=params)):
                if "level" in params.data:
                    await self.logs.put(params.data)


async def tour(session, user, note):
    async def call(name, **arguments):
        result = await session.call_tool(name, arguments, progress_callback=user.on_progress)
        return "\n".join(block.text for block in result.content)

    await session.initialize()
    await session.set_logging_level("debug")
    await session.subscribe_resource(DOCUMENT)
    await call("demo_toggle-simulated-logging")
    await call("demo_toggle-subscriber-updates")
    await call("demo_trigger-long-running-operation", duration=0.2, steps=2)
    completed = await session.complete(
        types.PromptReference(type="ref/prompt", name="demo_completable-prompt"),
        {"name": "department", "value": "S"},
    )
    return {
        "tools": (await session.list_tools()).model_dump_json(),
        "note": await call("fs_read_text_file", path=note),
        "prompts": (await session.list_prompts()).model_dump_json(),
        "prompt": str(await session.get_prompt("demo_args-prompt", {"city": "Oslo"})),
        "resources": (await session.list_resources()).model_dump_json(),
        "templates": (await session.list_resource_templates()).model_dump_json(),
        "resource": str(await session.read_resource("demo://resource/dynamic/text/7")),
        "completion": " ".join(completed.completion.values),
        "elicitation": await call("demo_trigger-elicitation-request"),
        "sampling": await call("demo_trigger-sampling-request", prompt="Name a river."),
        "roots": await call("demo_get-roots-list"),
        "progress": await user.progress.get(),
        "log": await user.logs.get(),
        "update": await user.updates.get(),
    }


async def main(plan):
    user = User(plan["root"])
    async with (
        asyncio.timeout(60),
        streams(plan) as (read, write),
        ClientSession(
            read,
            write,
            elicitation_callback=user.elicit,
            sampling_callback=user.sample,
            list_roots_callback=user.list_roots,
            message_handler=user.on_message,
        ) as session,
    ):
        print(json.dumps(await tour(session, user, plan["note"])))


asyncio.run(main(json.loads(sys.argv[1])))
