import asyncio
import contextlib
import itertools
import uuid
from collections.abc import Awaitable, Sequence
from os import PathLike
from typing import Literal

from ._charter import AgentCharter
from ._connection import Connection
from ._context import Context
from ._entry import Entry
from ._errors import BoardError, PermanentFailure, has_code, quoted
from ._health import monitor
from ._join_plan import Condition
from ._queue import run_queue
from ._session import Session, log
from ._signals import stop_on_signals
from ._topic import listed, typed
from ._waiting import backoff_s, pause
from ._worker import Handler, Triggers, Worker

_PRESENCE_INTERVAL_S = 2


async def run_agent(
    handle: Handler,
    *,
    on: str | Sequence[str],
    when: Literal["all"] | Condition | None = None,
    gather: str | Sequence[str] | None = None,
    deadline_ms: float | None = None,
    url: str | None = None,
    credentials: str | PathLike[str] | None = None,
    stop: asyncio.Event | None = None,
) -> None:
    """Runs one replica of an agent, waiting for the broker if need be, and returns when it has drained.

    `handle` is awaited with each entry of the topics in `on`, and may run more than once for one. What it writes
    lands once. Setting `stop` starts the drain; without one, SIGTERM and SIGINT do.

    With `when`, it runs once per task, when the task's entries meet the condition. With `gather`, it runs on a trigger
    when the subtasks of its task have settled, with their entries on those topics. Either runs anyway at `deadline_ms`.
    """
    topics = listed(on)
    if not callable(handle) or not topics:
        raise BoardError("bad_argument", 'An agent needs an async handler, and at least one topic under "on".')
    if when not in (None, "all") and not callable(when):
        raise BoardError("bad_argument", '"when" must be "all" or a function of the inputs.')
    if gather is not None and (when or not listed(gather)):
        raise BoardError("bad_argument", '"gather" needs at least one topic, and does not go with "when".')
    if deadline_ms is not None and not ((when or gather) and deadline_ms > 0):
        raise BoardError("bad_argument", '"deadline_ms" must be above 0, and needs "when" or "gather".')
    triggers = Triggers(topics, when, listed(gather), deadline_ms and deadline_ms / 1000)
    with contextlib.nullcontext(stop) if stop else stop_on_signals() as stopping, monitor(stopping) as monitored:
        connection = await _wait_for_board(url, credentials, stopping)
        if not connection:
            return
        monitored.session = connection.session
        background = [asyncio.create_task(_announce_presence(connection.session))]
        try:
            settings = _settings_of(connection, [*topics, *triggers.gather])
            if settings.ordered and (gather or deadline_ms):
                problem = (
                    'An "ordered" agent cannot have a deadline or gather: the input that waits would block the rest.'
                )
                raise BoardError("bad_config", problem)
            log.info("%s is ready", settings.name)
            worker = Worker(connection, settings, triggers, handle if when else _with_schemas(handle, topics), stopping)
            background.append(asyncio.create_task(worker.forget_erased()))
            await run_queue(connection.session, settings, stopping, worker.handle)
        finally:
            for task in background:
                task.cancel()
            await connection.session.close()


def _with_schemas(handle: Handler, topics: list[str]) -> Handler:
    def handle_typed(trigger: Entry, context: Context) -> Awaitable[object]:
        try:
            trigger = typed(trigger, topics)
        except BoardError as error:
            raise PermanentFailure(error.code, error.message) from error
        return handle(trigger, context)

    return handle_typed


async def _wait_for_board(
    url: str | None, credentials: str | PathLike[str] | None, stop: asyncio.Event
) -> Connection | None:
    attempts = itertools.count(1)
    while not stop.is_set():
        try:
            return await Connection.open(url, credentials)
        except BoardError as error:
            if not has_code(error, "broker_unreachable", "not_provisioned", "bad_credentials"):
                raise
            if (attempt := next(attempts)) % 10 == 1:
                log.warning("waiting: %s", error)
            await pause(backoff_s(attempt, 0.1, 1), stop)
    return None


def _settings_of(connection: Connection, topics: list[str]) -> AgentCharter:
    identity = connection.session.identity
    settings = connection.charter.agents.get(identity)
    missing = [topic for topic in topics if not settings or topic not in settings.reads]
    if not settings or missing:
        what = f"has no queue for {quoted(missing[0])}" if settings else "is not an agent"
        advice = 'In swarm.yaml, list the topic under this agent\'s "reads".'
        raise BoardError("undeclared_topic", f"{quoted(identity)} {what}. {advice}")
    if settings.focus is not None:
        log.warning('"focus" has no effect on a Python agent: it serves its topics in turn')
    return settings


async def _announce_presence(session: Session) -> None:
    """Tells the review service that this replica is alive. Nothing is stored."""
    replica = str(uuid.uuid4()).encode()
    while True:
        if session.nc.is_connected:
            await session.tell(session.subjects.presence(session.identity), replica)
        await asyncio.sleep(_PRESENCE_INTERVAL_S)
