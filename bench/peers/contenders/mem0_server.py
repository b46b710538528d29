"""Mem0 is a library. This gives each call a route and adds nothing: no key, no validation, no log."""

import os
from collections.abc import Callable
from typing import Any

import uvicorn
from mem0 import Memory  # type: ignore[import-untyped]
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

model = {"provider": "openai", "config": {"model": os.environ["MODEL"]}}
store = {
    "connection_string": os.environ["DATABASE_URL"],
    "embedding_model_dims": int(os.environ["DIMENSIONS"]),
    "hnsw": True,
    "maxconn": 20,
}
memory = Memory.from_config(
    {"vector_store": {"provider": "pgvector", "config": store}, "llm": model, "embedder": model}
)


def route(name: str) -> Route:
    method: Callable[..., Any] = getattr(memory, name)

    async def call(request: Request) -> JSONResponse:
        return JSONResponse(await run_in_threadpool(method, **await request.json()))

    return Route(f"/{name}", call, methods=["POST"])


routes = [*map(route, ["add", "search", "get", "get_all"]), Route("/ready", lambda _: JSONResponse(True))]
uvicorn.run(Starlette(routes=routes), host="127.0.0.1", port=int(os.environ["PORT"]), access_log=False)
