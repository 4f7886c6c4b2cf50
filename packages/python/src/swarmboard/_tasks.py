"""Submitting a task, awaiting its result, and cancelling it."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass

from ._connection import Connection
from ._entry import Entry, check_body
from ._envelope import sha256
from ._errors import BoardError, has_code, quoted
from ._intent import Intent, intent_of
from ._json import Json
from ._names import OPERATOR, require_name
from ._provenance import Source
from ._query import TaskStatus, ask_query, decode_status
from ._reader import require_count
from ._session import Session, log
from ._writer import ConflictError, Writer

# Only one write can be a key's first, so a task is submitted once.
REQUEST_KEY = "swarmboard:task"
_CANCEL_S_MAX = 60


@dataclass(frozen=True, slots=True)
class Submitted:
    task: str
    seq: int
    created: bool
    """False if the task had been submitted before."""


@dataclass(frozen=True, kw_only=True)
class TaskResult(TaskStatus):
    entries: list[Entry]


class TaskError(BoardError):
    """A task gave no result: `task_failed`, `task_cancelled` or `timeout`."""

    def __init__(self, code: str, message: str, status: TaskStatus | None) -> None:
        super().__init__(code, message)
        self.status = status
        # What pickle and copy call the constructor with.
        self.args = (code, message, status)


async def submit(
    writer: Writer, topic: str, body: Json, key: str | None, name: str | None, sources: Sequence[str | Source]
) -> Submitted:
    connection = writer.connection
    if key is not None:
        if name is not None:
            raise BoardError("bad_argument", 'Give "task" or "idempotency_key", and not both.')
        require_name("key", key)
        name = sha256(f"{connection.session.identity}\n{key}")[:32]
    task = secrets.token_hex(8) if name is None else name
    require_name("task", task)
    intent = intent_of(topic, {"task": task, "key": REQUEST_KEY, "expect": 0, "sources": sources}, body)

    async def find_earlier() -> Submitted | None:
        first = next(iter((await connection.read({"task": task, "key": REQUEST_KEY})).entries), None)
        if not first:
            return None
        # An erased request cannot be compared, and a retry must not bring it back.
        is_same = first.unreadable == "erased" if first.unreadable else _is_same(first.body, check_body(intent.body))
        if first.topic == (await writer.destination(topic)).name and is_same:
            return Submitted(task, first.seq, False)
        what = "task name" if key is None else "idempotency key"
        raise BoardError("conflict", f"This {what} was used for another request, #{first.seq}. Use a new one.")

    if name is not None and (earlier := await find_earlier()):
        return earlier
    try:
        return Submitted(task, (await writer.write(intent)).seq, True)
    except ConflictError:
        if winner := await find_earlier():
            return winner
        raise


async def read_status(session: Session, task: str) -> TaskStatus:
    require_name("task", task)
    return decode_status((await ask_query(session, "status", {"task": task}))["status"])


async def list_tasks(session: Session, request: dict[str, object], limit: int) -> list[TaskStatus]:
    found: list[TaskStatus] = []
    require_count("limit", limit)
    while True:
        answer = await ask_query(session, "tasks", request | {"limit": limit - len(found)})
        found += map(decode_status, answer["tasks"])
        if "next" not in answer:
            return found
        request = request | {"before": answer["next"]}


async def follow(session: Session, task: str) -> AsyncGenerator[TaskStatus]:
    async for status, is_new in _poll(session, task):
        if is_new:
            yield status


async def await_result(
    connection: Connection,
    task: str,
    checked: bool,
    timeout_ms: int | None,
    on_status: Callable[[TaskStatus], object] | None,
) -> TaskResult:
    require_count("timeout_ms", 0 if timeout_ms is None else timeout_ms)
    last = None
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(None if timeout_ms is None else timeout_ms / 1000):
            async for last, is_new in _poll(connection.session, task):
                if is_new and on_status:
                    on_status(last)
                if last.state in ("failed", "cancelled"):
                    raise TaskError(f"task_{last.state}", f"Task {quoted(task)} {_describe(last)}", last)
                if last.state != "done" and (checked or not last.result):
                    continue
                # The service gives positions only. Whether they stand is read from the board.
                entries = await _read_entries(connection, last.result)
                standing = [
                    entry for entry in entries if entry.standing in (["live"] if checked else ["live", "flagged"])
                ]
                if len(standing) == len(last.result):
                    return TaskResult(**vars(last), entries=entries)
    why = f"It {_describe(last)}" if last else 'The query service has not answered: see "swarmboard status".'
    raise TaskError("timeout", f"Task {quoted(task)} was not done within {timeout_ms} ms. {why}", last)


async def cancel(writer: Writer, task: str) -> TaskStatus:
    """The tombstone is the request to cancel. Review answers it with a retraction, which every agent obeys."""
    connection = writer.connection
    status = await read_status(connection.session, task)
    if status.state in ("done", "cancelled"):
        return status
    request = await connection.stored(status.seq)
    if not request or request.key != REQUEST_KEY:
        advice = f"To stop it, retract its first entry, #{status.seq}."
        raise BoardError("bad_argument", f"Task {quoted(task)} was not submitted, so it cannot be cancelled. {advice}")
    if connection.session.identity not in (request.writer, OPERATOR):
        raise BoardError("write_denied", f"Only its submitter or the operator may cancel task {quoted(task)}.")
    versions = (await connection.read({"topics": request.topic, "task": task, "key": REQUEST_KEY})).entries
    latest = next(entry for entry in reversed(versions) if entry.superseded_by is None)
    # Another caller may cancel it at the same moment.
    with contextlib.suppress(ConflictError):
        await writer.write(Intent(topic=request.topic, kind="tombstone", supersedes=latest.seq))
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_CANCEL_S_MAX):
            async for status in follow(connection.session, task):
                if status.state == "cancelled":
                    return status
    raise BoardError(
        "timeout", f"The cancellation of task {quoted(task)} is stored, and takes effect when review runs."
    )


async def _poll(session: Session, task: str) -> AsyncGenerator[tuple[TaskStatus, bool]]:
    """Yields at each change, and every few seconds without one, and says which it is. It outlasts outages."""
    require_name("task", task)
    after = None
    while True:
        try:
            answer = await ask_query(session, "status", {"task": task, "after": after})
        except BoardError as error:
            if not has_code(error, "query_unreachable"):
                raise
            log.warning("still waiting: %s", error)
            continue
        yield decode_status(answer["status"]), answer["version"] != after
        after = answer["version"]


async def _read_entries(connection: Connection, seqs: list[int]) -> list[Entry]:
    """Leaves out what cannot be read now, for which the caller asks again."""
    found: dict[int, Entry] = {}
    try:
        for seq in seqs:
            if seq not in found and (stored := await connection.stored(seq)):
                reading = await connection.read({"topics": stored.topic, "task": stored.task})
                found.update((entry.seq, entry) for entry in reading.entries)
    except BoardError as error:
        if not has_code(error, "broker_unreachable"):
            raise
    return [found[seq] for seq in seqs if seq in found]


def _describe(status: TaskStatus) -> str:
    if status.state == "working":
        return f"is working: {', '.join(f'{agent} ({count})' for agent, count in status.busy.items())}."
    if status.state == "waiting":
        return f"is waiting for a person to decide on {', '.join(f'#{seq}' for seq in status.cases)}."
    if status.state != "failed" or not status.failures:
        return f"is {status.state}."
    cause = status.failures[0]
    where = f" in {cause.agent}, on #{cause.trigger}" if cause.agent else ""
    return f"failed{where} ({cause.code}): {cause.message}"


def _is_same(one: Json, other: Json) -> bool:
    """As JSON, in which the order of fields does not count and `true` is not 1."""
    return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)
