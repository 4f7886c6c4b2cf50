"""Entries as they arrive, in board order and with no gap across outages."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Literal, TypedDict, cast

from nats import errors
from nats.aio.msg import Msg

from ._connection import Connection
from ._entry import Entry
from ._errors import BoardError, has_code
from ._logging import Detail
from ._names import ANY
from ._reader import Query, require_count
from ._records import Message, WorkRuling
from ._session import log
from ._topic import listed, typed, typed_reading
from ._waiting import pause

# The broker's announcement of a new message can be lost, so the board is also read this often.
_POLL_S = 1
# How many positions are read at a time, which bounds memory.
_WINDOW = 4096


class Filter(TypedDict, total=False):
    topics: str | Sequence[str]
    task: str | None
    """None is what is board-wide."""
    key: str


async def watch(
    connection: Connection, scope: Filter, start: int | Literal["beginning", "now"]
) -> AsyncGenerator[Entry]:
    session = connection.session
    cursor = await connection.log.position() + 1 if start == "now" else 1 if start == "beginning" else start
    require_count("start", cursor)
    patterns = await connection.patterns(scope.get("topics"), scope.get("task", ANY), scope.get("key", ANY))
    patterns.append(session.subjects.releases)
    arrived = asyncio.Event()

    async def announce(_: Msg) -> None:
        arrived.set()

    feeds = [await session.nc.subscribe(session.subjects.feed(pattern), cb=announce) for pattern in patterns]
    try:
        while True:
            arrived.clear()
            try:
                position = await connection.log.position()
                end = min(position, cursor + _WINDOW)
                messages = [message for one in patterns async for message in connection.log.scan(one, cursor, end)]
                entries = await _arrivals(connection, sorted(messages, key=lambda message: message.seq), scope)
            except BoardError as error:
                if not has_code(error, "broker_unreachable"):
                    raise
                session.require_open()
                await pause(_POLL_S, arrived)
                continue
            for entry in entries:
                yield entry
            cursor = max(cursor, end + 1)
            if end == position:
                await pause(_POLL_S, arrived)
    finally:
        for feed in feeds:
            with contextlib.suppress(errors.Error, OSError):
                await feed.unsubscribe()


async def wait_for(
    connection: Connection, scope: Filter, where: Callable[[Entry], bool] | None, timeout_ms: int
) -> Entry:
    def matches(entry: Entry) -> bool:
        return entry.is_current and (where is None or where(entry))

    require_count("timeout_ms", timeout_ms)
    reading = typed_reading(await connection.read(cast(Query, scope)), scope.get("topics"), connection.session.subjects)
    if found := next(filter(matches, reading.entries), None):
        return found
    with contextlib.suppress(TimeoutError):
        async with contextlib.aclosing(watch(connection, scope, reading.position + 1)) as entries:
            async with asyncio.timeout(timeout_ms / 1000):
                async for entry in entries:
                    if matches(entry):
                        return entry
    advice = '"swarmboard parked" shows work that failed, and "swarmboard read" what is held.'
    raise BoardError("timeout", f"No matching entry came within {timeout_ms} ms. {advice}")


async def _arrivals(connection: Connection, messages: list[Message], scope: Filter) -> list[Entry]:
    """The entries among the messages that may be shown, and those that a release among them lets through."""
    if not messages:
        return []
    entries, skipped = await connection.resolve(
        [message for message in messages if message.subject.startswith("entry.")]
    )
    for junk in skipped:
        log.warning("skipped #%d (%s): %s", junk.seq, junk.code, Detail(junk.reason))
    by_position = {entry.seq: entry for entry in entries if not connection.rulings.landed_held(entry)}
    for message in messages:
        ruling = connection.decode(message) if message.subject.startswith("ruling.") else None
        if isinstance(ruling, WorkRuling) and (released := await connection.get(ruling.trigger)):
            by_position[message.seq] = released
    shown = []
    for _, entry in sorted(by_position.items()):
        if (
            entry.kind == "entry"
            and not (entry.is_hidden or entry.unreadable)
            and _is_in_scope(connection, entry, scope)
        ):
            try:
                shown.append(typed(entry, scope.get("topics")))
            except BoardError as error:
                log.warning("skipped #%d (%s): %s", entry.seq, error.code, error)
    return shown


def _is_in_scope(connection: Connection, entry: Entry, scope: Filter) -> bool:
    if scope.get("task", entry.task) != entry.task or scope.get("key", entry.key) != entry.key:
        return False
    if scope.get("topics") is not None:
        return entry.topic in listed(scope["topics"])
    # A submission may yet be held or retracted on the topic that it is copied to.
    return all(topic.submissions != entry.topic for topic in connection.charter.topics.values())
