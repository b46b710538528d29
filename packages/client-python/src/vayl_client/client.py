"""Calls tools over REST."""

import time
import uuid
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from urllib.parse import quote

import httpx

FIRST_PAUSE = 0.25
# A spent monthly budget asks for a wait of days, which is the caller's to decide on.
LONGEST_PAUSE = 60.0
OUTCOMES = {0: "unreachable", 401: "unauthorized", 403: "denied", 429: "limited"}


@dataclass(frozen=True)
class Reply:
    """`text` is for a model or a person, `data` for a program."""

    text: str
    data: Any


class VaylError(Exception):
    """A call that did not succeed. `status` is 0 when no answer came."""

    def __init__(self, message: str, status: int, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
        self.outcome = OUTCOMES.get(status, "failed" if status >= 500 else "invalid")


class Vayl:
    """A connection to a server. `key` is an API key or an OIDC token."""

    def __init__(self, url: str, key: str, *, retries: int = 2, timeout: float = 120.0) -> None:
        self._http = httpx.Client(base_url=url, headers={"authorization": f"Bearer {key}"}, timeout=timeout)
        self._retries = retries

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    @cached_property
    def tools(self) -> dict[str, dict[str, Any]]:
        """Every tool that the server has, by name."""
        return {tool["name"]: tool for tool in self._send("GET", "/v1/tools")["tools"]}

    def call(self, tool: str, /, **arguments: Any) -> Reply:
        """Raises `VaylError` unless the outcome is ok.

        After a failure whose effect is unknown, only reads and `remember` are tried again: the latter carries an
        idempotency key, so it is stored once.
        """
        if tool == "remember" and not arguments.get("idempotency_key"):
            arguments["idempotency_key"] = str(uuid.uuid4())
        attempt = 0
        while True:
            try:
                body = self._send("POST", f"/v1/tools/{quote(tool, safe='')}", arguments)
                return Reply(body["result"], body["data"])
            except VaylError as error:
                pause = FIRST_PAUSE * 2**attempt if error.retry_after is None else error.retry_after
                if attempt == self._retries or pause > LONGEST_PAUSE or not self._may_repeat(tool, error):
                    raise
            time.sleep(pause)
            attempt += 1

    def _may_repeat(self, tool: str, error: VaylError) -> bool:
        if error.outcome not in ("failed", "unreachable"):
            return error.outcome == "limited"
        try:
            return tool == "remember" or self.tools.get(tool, {}).get("effect") == "read"
        except VaylError:
            return False

    def _send(self, method: str, path: str, body: dict[str, Any] | None = None) -> Any:
        try:
            response = self._http.request(method, path, json=body)
        except httpx.TransportError as cause:
            raise VaylError(f"No answer came from {self._http.base_url}.", 0) from cause
        # A proxy's own error page is not JSON.
        reply = response.json() if "json" in response.headers.get("content-type", "") else {}
        if response.is_success and reply:
            return reply
        message = reply.get("result") or reply.get("error") or f"The answer, {response.status_code}, is not Vayl's."
        wait = response.headers.get("retry-after", "")
        raise VaylError(message, response.status_code, float(wait) if wait.isdigit() else None)
