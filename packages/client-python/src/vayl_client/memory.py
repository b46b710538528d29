"""One space's memory."""

from typing import Any, Literal, Required, TypedDict

from vayl_client.client import Reply, Vayl


class Fact(TypedDict, total=False):
    """A fact that the caller has read out of a message itself."""

    subject: Required[str]
    value: Required[str]
    op: Literal["set", "add", "remove"]
    replaces: str
    entity: str
    scope: str
    kind: Literal["state", "event", "note"]
    confidence: float


class Memory:
    """Calls tools on one space. Further arguments pass through to the tool."""

    def __init__(self, vayl: Vayl, user_id: str, agent_id: str = "", run_id: str = "") -> None:
        # The server reads a blank user as the default one, where every such caller would share one memory.
        if not user_id or not user_id.strip():
            raise ValueError("user_id must name a user.")
        self.vayl = vayl
        self.space = {"user_id": user_id, "agent_id": agent_id, "run_id": run_id}

    def call(self, tool: str, /, **arguments: Any) -> Reply:
        return self.vayl.call(tool, **{**arguments, **self.space})

    def remember(self, text: str, facts: list[Fact] | None = None, **arguments: Any) -> Reply:
        return self.call("remember", text=text, facts=facts, **arguments)

    def recall(self, question: str, **arguments: Any) -> Reply:
        return self.call("recall", question=question, **arguments)

    def forget(self, text: str) -> Reply:
        return self.call("forget", text=text)

    def history(self, subject: str) -> Reply:
        return self.call("history", subject=subject)

    def check_before_act(self, subject: str, **arguments: Any) -> Reply:
        return self.call("check_before_act", subject=subject, **arguments)
