"""Questions to the query service, and its answers."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ._errors import BoardError
from ._session import Session
from ._waiting import backoff_s

TaskState: TypeAlias = Literal["working", "waiting", "done", "failed", "cancelled"]

_ABSENCE_S_MAX = 10


@dataclass(frozen=True, slots=True)
class TaskFailure:
    code: str
    """A parked trigger's code, `no_result` or `withdrawn`."""
    message: str
    task: str
    agent: str | None
    trigger: int | None


@dataclass(frozen=True, slots=True)
class Usage:
    """What one agent spent on one model. The judge's agent is `verifier`."""

    agent: str
    model: str
    calls: int
    input_tokens: int
    output_tokens: int


@dataclass(frozen=True, slots=True)
class Cost:
    calls: int
    input_tokens: int
    output_tokens: int
    by: list[Usage]


@dataclass(frozen=True, kw_only=True)
class TaskStatus:
    """All of it covers the task's subtasks too."""

    task: str
    state: TaskState
    """`waiting` is for a person."""
    seq: int
    """The task's first entry."""
    submitter: str
    submitted_at: str
    result: list[int]
    """The entries that answer it so far. They are checked only when the state is `done`."""
    replaced: list[int]
    withdrawn: list[int]
    checks: dict[str, int]
    """How many claims were `supported`, `approved`, `unsettled`, `doubted` and `unchecked`."""
    busy: dict[str, int]
    """How much work each agent has queued or running."""
    cases: list[int]
    """The entries that wait for a person."""
    disputed: list[int] = field(default_factory=list)
    """The entries that the result is or relies on, and that are in a conflict."""
    failures: list[TaskFailure]
    subtasks: dict[str, int]
    """Its direct subtasks, by state."""
    cost: Cost


async def ask_query(session: Session, method: str, request: dict[str, object]) -> dict[str, Any]:
    """A question changes nothing, so it is repeated while the service starts or fails over. None is left out."""
    payload = json.dumps({name: value for name, value in request.items() if value is not None}).encode()
    subject = session.subjects.search(session.identity) if method == "search" else session.subjects.query(method)
    deadline, attempts = time.monotonic() + _ABSENCE_S_MAX, itertools.count(1)
    while time.monotonic() < deadline:
        session.require_open()
        message = await session.ask(subject, payload)
        if not isinstance(message, str):
            reply = json.loads(message.data)
            if "error" in reply:
                raise BoardError(reply["error"]["code"], reply["error"]["message"])
            return dict(reply["answer"])
        await asyncio.sleep(backoff_s(next(attempts), 0.1, 1))
    advice = 'It runs beside review: start both with "swarmboard up", or see "swarmboard status".'
    raise BoardError("query_unreachable", f"The query service did not answer for {_ABSENCE_S_MAX} s. {advice}")


def decode_status(given: dict[str, Any]) -> TaskStatus:
    def tokens(spent: dict[str, Any]) -> tuple[int, int, int]:
        return spent["calls"], spent["inputTokens"], spent["outputTokens"]

    same = ("task", "state", "seq", "submitter", "result", "replaced", "withdrawn", "checks", "cases", "subtasks")
    usages = [Usage(one["agent"], one["model"], *tokens(one)) for one in given["cost"]["by"]]
    return TaskStatus(
        **{name: given[name] for name in same},
        disputed=given.get("disputed", []),
        submitted_at=given["submittedAt"],
        busy={one["agent"]: one["count"] for one in given["busy"]},
        failures=[
            TaskFailure(one["code"], one["message"], one["task"], one.get("agent"), one.get("trigger"))
            for one in given["failures"]
        ],
        cost=Cost(*tokens(given["cost"]), usages),
    )
