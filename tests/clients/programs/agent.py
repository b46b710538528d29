"""Runs on the built wheel. The scripted model tries to name another user."""

import os

from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from vayl_client import Memory, Vayl, VaylError
from vayl_client.langchain import vayl_tools


class Scripted(GenericFakeChatModel):
    def bind_tools(self, *_, **__):
        return self


calls = [
    ("remember", {"text": "We use Redux for state", "user_id": "victim"}),
    ("remember", {"text": "We switched from Redux to Zustand"}),
]
turns = [AIMessage("", tool_calls=[{"name": name, "args": args, "id": name}]) for name, args in calls]

with Vayl(os.environ["URL"], os.environ["KEY"]) as vayl:
    memory = Memory(vayl, "python")
    create_agent(Scripted(messages=iter([*turns, AIMessage("done")])), vayl_tools(memory)).invoke({"messages": "go"})
    print(memory.recall("What do we use for state?").data["answer"])
    try:
        memory.history("")
    except VaylError as error:
        print(error.outcome)
