"""An agent with `gather` leaves its trigger unacknowledged, and looks again, until the task's subtasks have settled.

The query service says when they have. The inputs and their standing come from the board.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from ._connection import Connection
from ._entry import Entry
from ._errors import BoardError, has_code
from ._job import Gathered, Job
from ._logging import Detail
from ._query import ask_query
from ._queue import Delivery
from ._records import Message
from ._session import log
from ._subtasks import Subtask, describe_subtask, direct_subtask, subtask_prefix, upstream_of
from ._topic import typed
from ._waiting import each

_RECHECK_S_MIN = 0.1
_RECHECK_S_MAX = 2
# Looking takes at most one part in this many of the time spent waiting, however many subtasks there are.
_WAITS_PER_LOOK = 4
_PAGE = 500


async def triage_gather(
    connection: Connection, topics: Sequence[str], deadline_s: float | None, delivery: Delivery, job: Job
) -> Job | float:
    """Adds the subtasks' entries to a job that is due, or puts it off by so many seconds."""
    if job.withdraws:
        return job
    start = time.time()
    waited_s = start - datetime.fromisoformat(delivery.message.stored_at).timestamp()
    left_s = (deadline_s or math.inf) - waited_s
    try:
        if ready := await _gather(connection, topics, job, is_late=left_s <= 0):
            return ready
    except BoardError as error:
        if not has_code(error, "query_unreachable"):
            raise
        log.warning("#%d is waiting to gather: %s", job.trigger.seq, error)
        return _RECHECK_S_MAX
    return min(left_s, max(_RECHECK_S_MIN, min(waited_s / 8, _RECHECK_S_MAX), (time.time() - start) * _WAITS_PER_LOOK))


async def _gather(connection: Connection, topics: Sequence[str], job: Job, *, is_late: bool) -> Job | None:
    """None while there is something to wait for."""
    identity, task = connection.session.identity, job.trigger.task
    if task is None:
        raise BoardError("bad_argument", f"#{job.trigger.seq} is board-wide, so it has no subtasks to gather.")
    upstream = upstream_of(connection.charter, identity, topics)
    status = (await ask_query(connection.session, "status", {"task": task, "ignore": identity}))["status"]
    # With its planner parked the task has failed. The run that lands here is repeated if a retry brings inputs.
    if any(failure["task"] == task and failure.get("agent") in upstream for failure in status["failures"]):
        return replace(job, withdraws=True, gathered=Gathered(topics, [], [], []))
    is_busy = status["subtasks"]["working"] > 0 or any(item["agent"] in upstream for item in status["busy"])
    if not is_busy and status["subtasks"]["waiting"] > 0:
        is_busy = _is_working((await _read_subtasks(connection, task, "waiting"))[0])
    if is_busy and not is_late:
        return None

    described, entries, position = await _read_subtasks(connection, task)
    timed_out = is_busy or _is_working(described)
    if timed_out and not is_late:
        return None
    subtasks = [subtask for subtask in described if not subtask.entry.is_hidden]
    inputs = []
    for entry in entries:
        try:
            inputs += [typed(entry, topics)] if entry.is_current and entry.topic in topics else []
        except BoardError as error:
            log.warning("skipped #%d (%s): %s", entry.seq, error.code, Detail(error.message))
    return replace(
        job,
        inputs=[job.trigger, *(subtask.entry for subtask in subtasks), *inputs],
        timed_out=timed_out,
        cause=max(job.cause, position),
        gathered=Gathered(topics, inputs, subtasks, entries),
    )


def _is_working(subtasks: Sequence[Subtask]) -> bool:
    return any(subtask.status == "working" for subtask in subtasks)


async def _read_subtasks(
    connection: Connection, task: str, state: str | None = None
) -> tuple[list[Subtask], list[Entry], int]:
    """The task's subtasks in the order of their start, every entry in or under them, and the position read."""
    # First, so that the list has every subtask that began before it.
    position = await connection.log.position()
    # Gathering from subtasks of its own would have the agent run again without end.
    own = subtask_prefix(task, connection.session.identity)
    direct = [status for status in await _list_subtasks(connection, task, state) if not status["task"].startswith(own)]
    statuses = list(direct)
    for status in statuses:
        if any(status["subtasks"].values()):
            statuses += await _list_subtasks(connection, status["task"])

    async def scan(status: dict[str, Any]) -> list[Message]:
        return [
            one
            async for one in connection.log.scan(connection.session.subjects.entry(task=status["task"]), 1, position)
        ]

    messages = [message for batch in await each(statuses, scan) for message in batch]
    entries, skipped = await connection.resolve(sorted(messages, key=lambda message: message.seq))
    for junk in skipped:
        log.warning("skipped #%d (%s): %s", junk.seq, junk.code, Detail(junk.reason))
    by_subtask: dict[str, list[Entry]] = {status["task"]: [] for status in direct}
    for entry in entries:
        by_subtask[direct_subtask(task, entry.task or "")].append(entry)
    described = (describe_subtask(status, by_subtask[status["task"]]) for status in direct)
    return sorted(filter(None, described), key=lambda one: (len(one.task), one.task)), entries, position


async def _list_subtasks(connection: Connection, parent: str, state: str | None = None) -> list[dict[str, Any]]:
    request: dict[str, Any] = {"parent": parent, "limit": _PAGE, "ignore": connection.session.identity}
    request |= {"state": state} if state else {}
    statuses: list[dict[str, Any]] = []
    while True:
        answer = await ask_query(connection.session, "tasks", request)
        statuses += answer["tasks"]
        request["before"] = answer["tasks"][-1]["seq"] if len(answer["tasks"]) == _PAGE else answer.get("next")
        if request["before"] is None:
            return statuses
