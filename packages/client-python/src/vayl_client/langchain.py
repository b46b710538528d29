"""Memory tools for LangChain and LangGraph."""

from collections.abc import Sequence
from typing import Any

from langchain_core.tools import StructuredTool

from vayl_client.client import VaylError
from vayl_client.memory import Memory

EVERYDAY = ("remember", "recall", "forget", "history", "list_memories", "check_before_act")
# Whose memory is touched, and what trust a write carries, are never the model's to choose.
HIDDEN = {"user_id", "agent_id", "run_id", "also_user_ids", "source", "idempotency_key"}


def vayl_tools(memory: Memory, names: Sequence[str] = EVERYDAY, source: str | None = None) -> list[StructuredTool]:
    """Tools bound to the memory's space. Writes are recorded as coming from `source`."""
    return [_bind(memory, name, source) for name in names]


def _bind(memory: Memory, name: str, source: str | None) -> StructuredTool:
    listed = memory.vayl.tools.get(name, {})
    properties = listed.get("inputSchema", {}).get("properties", {})
    if "run_id" not in properties:
        raise ValueError(f"'{name}' is not a tool that works on one space.")
    fixed = {"source": source} if "source" in properties else {}

    def run(**given: Any) -> str:
        try:
            return memory.call(name, **{key: value for key, value in given.items() if key not in HIDDEN}, **fixed).text
        except VaylError as error:
            # The model can correct its call from a refusal.
            if error.outcome in ("invalid", "denied"):
                return str(error)
            raise

    schema = {
        "type": "object",
        "properties": {key: value for key, value in properties.items() if key not in HIDDEN},
        "required": [key for key in listed["inputSchema"].get("required", []) if key not in HIDDEN],
    }
    return StructuredTool(name=name, description=listed["description"], args_schema=schema, func=run)
