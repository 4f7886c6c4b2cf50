import asyncio
import inspect
import itertools
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, TypeAlias

from . import _tracing
from ._cancellation import run_unless_cancelled
from ._charter import AgentCharter
from ._connection import Connection
from ._context import Context
from ._entry import Entry, StoredEntry
from ._entry_bound import encrypt_for
from ._errors import BoardError, PermanentFailure, has_code
from ._gather import triage_gather
from ._job import Job, is_taken, triage
from ._join import Joins
from ._join_plan import Condition
from ._json import Json, well_formed
from ._landing import Outputs, land
from ._logging import Detail
from ._queue import Delivery, DeliveryResult
from ._records import Junk, WorkRuling
from ._repair import count_retries
from ._session import log
from ._usage import calls_of, report_calls
from ._waiting import backoff_s, pause
from ._writer import Writer

Handler: TypeAlias = Callable[[Entry, Context], Awaitable[object]]

# Deliveries beyond an agent's attempts that may be lost to crashes before the trigger is blamed for them.
_CRASHES_MAX = 10
_RETRY_DELAY_S_MAX = 60
_SOON_S = 0.001
_REPAIR_WINDOW = timedelta(hours=1)
_REPAIRS_MIN = 8


@dataclass(frozen=True, slots=True)
class Triggers:
    """When an agent runs."""

    on: Sequence[str]
    when: Literal["all"] | Condition | None
    gather: Sequence[str]
    deadline_s: float | None


class Worker:
    """Takes one delivery from "received" to "acknowledge it" or "again later"."""

    def __init__(
        self, connection: Connection, settings: AgentCharter, triggers: Triggers, handler: Handler, stop: asyncio.Event
    ) -> None:
        self._connection = connection
        self._writer = Writer(connection)
        self._settings = settings
        self._triggers = triggers
        self._joins = triggers.when and Joins(connection, settings, triggers.on, triggers.when, triggers.deadline_s)
        # An agent that joins or gathers waits by redelivery, so it cannot count failures by deliveries.
        self._waits = bool(triggers.when or triggers.gather)
        self._failures: dict[int, int] = {}
        self._handler = handler
        self._stop = stop

    async def handle(self, delivery: Delivery) -> DeliveryResult:
        connection, settings = self._connection, self._settings
        if delivery.topic not in self._triggers.on:
            return None
        record = connection.decode(delivery.message)
        if isinstance(record, Junk):
            log.warning("skipped #%d (%s): %s", record.seq, record.code, Detail(record.reason))
        ruling = record if isinstance(record, WorkRuling) else None
        entry = await connection.stored(ruling.trigger) if ruling else record
        if not isinstance(entry, StoredEntry) or (entry.writer == settings.name and not settings.own_entries):
            return None
        # Whether the run that won has done this ruling's work is decided afresh.
        if_beaten = _SOON_S if ruling else None
        job = None
        given_to_when: set[int] = set()
        try:
            triaged = await self._triage(delivery, entry, ruling, given_to_when)
            if not isinstance(triaged, Job):
                return triaged
            job = triaged
            if not self._waits and delivery.count > settings.attempts_max + _CRASHES_MAX:
                raise PermanentFailure("crash_loop", "Every replica that took it stopped before it was done.")
            outputs = await self._run(job)
            if not settings.rerun_on_release:
                job.missed.clear()
            has_landed = outputs is None or await self._land_patiently(job, outputs)
            self._failures.pop(delivery.message.seq, None)
            return None if has_landed else if_beaten
        except Exception as error:
            if _is_outage(error):
                raise
            if job and await is_taken(connection, job):
                return if_beaten
            return await self._fail(entry, delivery, error, job.entries_read if job else given_to_when)

    async def forget_erased(self) -> None:
        if self._joins:
            await self._joins.forget_erased()

    async def _triage(
        self, delivery: Delivery, entry: StoredEntry, ruling: WorkRuling | None, given_to_when: set[int]
    ) -> Job | DeliveryResult:
        if self._joins:
            return await self._joins.triage(delivery, entry, ruling, given_to_when)
        job = await triage(self._connection, delivery, entry, ruling)
        if not job or not self._triggers.gather:
            return job
        return await triage_gather(self._connection, self._triggers.gather, self._triggers.deadline_s, delivery, job)

    async def _run(self, job: Job) -> Outputs | None:
        """None if the task was cancelled meanwhile."""
        trigger = job.trigger
        if job.withdraws:
            return Outputs()
        await self._require_budget(job)
        context = Context(self._connection, job, await count_retries(self._connection, job))
        has_returned = False
        try:
            with _tracing.handling(self._connection.session.board_id, self._settings.name, trigger):
                running = self._handler(trigger, context)
                if not inspect.isawaitable(running):
                    raise BoardError("bad_argument", 'Define the handler with "async def".')
                has_returned = await run_unless_cancelled(self._connection, trigger.seq, running)
        finally:
            outputs = context._finish()
            made = calls_of(outputs.intents + outputs.overflow, context._model_calls)
            # Before the outputs land, so that a task that is done has its whole cost.
            await report_calls(self._writer, trigger.task, made - calls_of(outputs.intents if has_returned else ()))
        return outputs if has_returned else None

    async def _require_budget(self, job: Job) -> None:
        """Stops loops, through however many agents they pass."""
        connection, charter, trigger = self._connection, self._connection.charter, job.trigger
        advice = 'Look for a loop, or raise "limits.{}".'.format
        if trigger.depth >= charter.depth_max:
            raise PermanentFailure("depth_limit", f"It is {trigger.depth} handler runs deep. {advice('depthMax')}")
        # Repairs can call for one another without growing any deeper.
        since = datetime.now(UTC) - _REPAIR_WINDOW
        lately = sum(datetime.fromisoformat(run.stored_at) > since for run in job.runs)
        if lately >= max(charter.depth_max, _REPAIRS_MIN):
            problem = f"It has run {lately} times in an hour. Look for outputs that rely on one another."
            raise PermanentFailure("depth_limit", problem)
        if trigger.task is None:
            return
        # What came from outside the swarm is no loop, however large its task.
        if trigger.depth > 0:
            _, total = await connection.log.peek(connection.session.subjects.entry(task=trigger.task), 1, 1)
            # Nor are the receipts that only report model calls.
            if total >= charter.task_entries_max:
                receipts = connection.session.subjects.entry(topic=None, task=trigger.task, key=None)
                total -= (await connection.log.peek(receipts, 1, 1))[1]
            if total >= charter.task_entries_max:
                raise PermanentFailure("task_budget", f"Its task has {total} entries. {advice('taskEntriesMax')}")
        if charter.task_tokens_max is not None:
            tokens = _tokens_used((await connection.read({"task": trigger.task})).entries)
            if tokens >= charter.task_tokens_max:
                raise PermanentFailure("task_budget", f"Its task has used {tokens} tokens. {advice('taskTokensMax')}")

    async def _land_patiently(self, job: Job, outputs: Outputs) -> bool:
        """Outputs may have cost a model call, so they wait out an outage or a full board."""
        attempts, may_have_landed = itertools.count(1), False
        try:
            while True:
                try:
                    has_landed = await land(self._writer, job, outputs)
                    may_have_landed |= has_landed
                    return has_landed
                except BoardError as error:
                    may_have_landed |= error.code == "outcome_unknown"
                    if not _is_outage(error) or self._stop.is_set() or self._connection.session.nc.is_closed:
                        raise
                    log.warning("the outputs for #%d are waiting: %s", job.trigger.seq, error)
                    await pause(backoff_s(next(attempts), 0.25, 5), self._stop)
        except asyncio.CancelledError:
            may_have_landed = True
            raise
        finally:
            if not may_have_landed:
                await report_calls(self._writer, job.trigger.task, calls_of(outputs.intents))

    async def _fail(self, entry: StoredEntry, delivery: Delivery, error: Exception, read: set[int]) -> DeliveryResult:
        settings, attempts = self._settings, delivery.count
        if self._waits:
            attempts = self._failures[delivery.message.seq] = self._failures.get(delivery.message.seq, 0) + 1
        if not isinstance(error, PermanentFailure) and attempts < settings.attempts_max:
            log.warning("the handler failed on #%d and will run again", entry.seq, exc_info=error)
            return backoff_s(attempts, settings.retry_delay_s, _RETRY_DELAY_S_MAX)
        if isinstance(error, PermanentFailure):
            code, message = error.code, str(error)
        else:
            code = "handler_failed"
            message = f"{error.code if isinstance(error, BoardError) else type(error).__name__}: {error}"
        parked: dict[str, Json] = {
            "agent": settings.name,
            "topic": entry.topic,
            "trigger": entry.seq,
            "task": entry.task,
        }
        await self._connection.sync_charters()
        message = well_formed(message[:2000])
        encrypted = await encrypt_for(self._connection, {entry.seq, *read}, message)
        why: dict[str, Json] = {
            "since": delivery.message.seq,
            "attempts": attempts,
            "code": code,
            **({"message": "", "encrypted": encrypted} if encrypted else {"message": message}),
        }
        subject = self._connection.session.subjects.parked(settings.name, entry.seq)
        await self._writer.put_state(subject, "parked", {**parked, **why})
        self._failures.pop(delivery.message.seq, None)
        log.error("parked #%d: %s", entry.seq, Detail(message), exc_info=error if code == "handler_failed" else None)
        return None


def _tokens_used(entries: list[Entry]) -> int:
    """Each output of a run lists the model calls before it, so a run counts once, by its fullest list."""
    by_run: dict[object, int] = {}
    for entry in entries:
        run = (entry.run.cause, entry.writer) if entry.run else entry.seq
        used = sum((call.input_tokens or 0) + (call.output_tokens or 0) for call in entry.provenance.model_calls)
        by_run[run] = max(by_run.get(run, 0), used)
    return sum(by_run.values())


def _is_outage(error: Exception) -> bool:
    """No fault of the trigger's, so it never parks one."""
    return has_code(error, "broker_unreachable", "outcome_unknown", "board_full", "board_truncated", "unknown_format")
