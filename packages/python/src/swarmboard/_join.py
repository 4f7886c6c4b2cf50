import asyncio
import contextlib
import math
import time
from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from ._charter import AgentCharter
from ._connection import Connection
from ._entry import Entry, StoredEntry
from ._errors import BoardError
from ._job import Job, find_runs, outputs_of
from ._join_cache import JoinCache
from ._join_plan import Condition, JoinDelivery, JoinEntries, JoinPlan, LastRun, is_join_open, plan_join
from ._queue import Delivery, DeliveryResult
from ._records import WorkRuling
from ._topic import typed_reading
from ._view import awaits_release

# A smaller task is read again for each delivery.
_CACHED_ENTRIES_MIN = 16
_CACHED_BYTES_MAX = 256 * 1024**2
_FINISHED_TASKS_MAX = 1024
_ERASURES_EVERY_S = 2


class Joins:
    """Fetches what `plan_join` needs to decide on a delivery, for an agent that runs once per task."""

    def __init__(
        self,
        connection: Connection,
        settings: AgentCharter,
        topics: Sequence[str],
        when: Literal["all"] | Condition,
        deadline_s: float | None,
    ) -> None:
        self._connection = connection
        self._settings = settings
        self._topics = topics
        self._when = when if callable(when) else self._has_every_topic
        self._deadline_s = deadline_s
        # By task, from the least recently used.
        self._caches: dict[str | None, JoinCache] = {}
        # By task, the trigger of a run that has landed. Decoding a large run again for each of its inputs is slow.
        self._ran_through: dict[str | None, int] = {}

    async def triage(
        self, delivery: Delivery, entry: StoredEntry, ruling: WorkRuling | None, quotable: set[int]
    ) -> Job | DeliveryResult:
        """If `when` raises, `quotable` gets the entries that its error may quote."""
        connection, settings, task = self._connection, self._settings, entry.task
        if not (ruling and ruling.action == "rerun") and entry.seq <= self._ran_through.get(task, 0):
            return None
        runs, last_run, origin = await find_runs(connection, task, 0), None, entry.seq
        if runs:
            last = runs[-1]
            self._ran_through[task] = last.trigger
            if len(self._ran_through) > _FINISHED_TASKS_MAX:
                del self._ran_through[next(iter(self._ran_through))]
            outputs = await outputs_of(connection, last) if ruling or entry.seq > last.trigger else []
            last_run = LastRun(last.trigger, last.cause, last.generation, outputs)
            origin = (await connection.origin(entry)).seq if ruling else origin
        facts = JoinDelivery(entry, origin, ruling, last_run)
        if not is_join_open(facts):
            return None

        if cache := self._caches.get(task):
            await cache.refresh(math.inf if delivery.count > 1 else delivery.message.seq)
            plan = self._plan(facts, cache.entries, quotable)
            if cache.is_exact and not plan.inputs:
                self._keep(task, cache)
                return plan.delay_s
            # A run takes its inputs and their standing from the board, never from the copy.
            self._caches.pop(task, None)
        reading = await connection.read({"topics": self._topics, "task": task})
        reading = typed_reading(reading, self._topics, connection.session.subjects)
        entries = JoinEntries(reading.entries, None if settings.own_entries else settings.name)
        plan = self._plan(facts, entries, quotable)
        if not plan.inputs:
            if len(reading.entries) >= _CACHED_ENTRIES_MIN:
                self._keep(
                    task,
                    JoinCache(
                        connection,
                        connection.log,
                        connection.session.subjects,
                        self._topics,
                        task,
                        entries,
                        reading.position,
                    ),
                )
            return plan.delay_s
        trigger = plan.inputs[-1]
        return Job(
            trigger,
            0,
            max(delivery.message.seq, trigger.seq),
            runs,
            plan.inputs,
            withdraws=plan.action == "withdraw",
            timed_out=plan.timed_out,
            missed={one.seq for one in reading.entries if awaits_release(one) and one.writer != settings.name},
        )

    async def forget_erased(self) -> None:
        """Until it is cancelled, drops the copies of tasks soon after each erasure, busy or idle."""
        connection, known = self._connection, 0
        while True:
            await asyncio.sleep(_ERASURES_EVERY_S)
            if not self._caches or not connection.rulings.is_erasable:
                continue
            # The agent's own work reports an outage.
            with contextlib.suppress(BoardError):
                await connection.sync()
            if known != len(connection.rulings.erased):
                known = len(connection.rulings.erased)
                self._caches.clear()

    def _plan(self, facts: JoinDelivery, entries: JoinEntries, quotable: set[int]) -> JoinPlan:
        # A held entry comes again as a release.
        if not facts.ruling and self._connection.rulings.landed_held(facts.entry):
            return JoinPlan("none")
        try:
            return plan_join(self._when, self._deadline_s, facts, entries, time.time())
        except Exception:
            quotable.update(one.seq for one in entries.visible if not one.unreadable)
            raise

    def _keep(self, task: str | None, cache: JoinCache) -> None:
        self._caches.pop(task, None)
        while self._caches and sum(other.bytes for other in self._caches.values()) + cache.bytes > _CACHED_BYTES_MAX:
            del self._caches[next(iter(self._caches))]
        self._caches[task] = cache

    def _has_every_topic(self, inputs: list[Entry]) -> bool:
        return all(topic in map(attrgetter("topic"), inputs) for topic in self._topics)
