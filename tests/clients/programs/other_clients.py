"""The Redux story through the original Vayl client and the official MCP client, over HTTP and stdio."""

import asyncio
import json
import os

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from vayl import Vayl

URL, KEY, NODE, STDIO = (os.environ[name] for name in ("URL", "KEY", "NODE", "STDIO"))
STORY = ["We use Redux for state", "We switched from Redux to Zustand"]
QUESTION = "What do we use for state?"


def original(user, **where):
    with Vayl(user_id=user, **where) as memory:
        for text in STORY:
            memory.remember(text)
        return memory.recall(QUESTION)


async def official(user, server):
    async with Client(server) as client:
        assert len((await client.list_tools()).tools) == 32
        for text in STORY:
            await client.call_tool("remember", {"text": text, "user_id": user})
        return (await client.call_tool("recall", {"question": QUESTION, "user_id": user})).content[0].text


http = streamable_http_client(f"{URL}/mcp", http_client=httpx2.AsyncClient(headers={"authorization": f"Bearer {KEY}"}))
stdio = {"command": NODE, "args": [STDIO], "env": dict(os.environ)}
answers = [
    original("original_http", url=f"{URL}/mcp", api_key=KEY),
    original("original_stdio", **stdio),
    asyncio.run(official("official_http", http)),
    asyncio.run(official("official_stdio", StdioServerParameters(**stdio))),
]
print(json.dumps(answers))
