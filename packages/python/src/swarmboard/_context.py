import asyncio
from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Unpack, cast

from . import _tracing
from ._connection import Connection
from ._entry import Entry, check_body
from ._errors import BoardError
from ._intent import Change, Intent, SubtaskOptions, UpdateOptions, WriteOptions, intent_of, require_known, update_of
from ._job import Job
from ._json import Json
from ._landing import SUBTASKS_PER_BATCH, Outputs, subtask_of
from ._limits import OUTPUTS_MAX
from ._names import ANY, Part
from ._provenance import ModelCall, Source, ToolCall, copy_of
from ._reader import Head, Query, Reading, ViewOptions
from ._repair import built_on_earlier_runs
from ._search import SearchOptions, SearchResult, read_view, search
from ._sources import FetchedSource, fetch
from ._subtasks import Subtask
from ._topic import dump_body, listed, typed_head, typed_reading
from ._view import View, awaits_release


class Context:
    """What a handler works with. All that it reads or records goes on what it writes next."""

    def __init__(self, connection: Connection, job: Job, retry: int = 0) -> None:
        self.retry = retry
        """0 at first; 1 if the last run on this trigger wrote something found wrong; 2 if the last two did."""
        self._connection = connection
        self._job = job
        self.inputs: list[Entry] = list(job.gathered.inputs if job.gathered else job.inputs)
        """With `when` the task's entries that stand, with `gather` its subtasks', else the trigger."""
        self.subtasks: list[Subtask] = job.gathered.subtasks if job.gathered else []
        """With `gather`, how each subtask ended, in the order in which they were started."""
        self.timed_out = job.timed_out
        self._trigger = job.trigger
        self._relies_on = {entry.seq: entry for entry in job.inputs}
        self._saw: set[int] = set()
        self._position = 0
        self._sources: dict[str, Source] = {}
        self._model_calls: list[ModelCall] = []
        self._tool_calls: list[ToolCall] = []
        self._outputs = Outputs()
        self._is_finished = False

    async def view(self, *, cite: bool = False, **options: Unpack[ViewOptions]) -> View:
        """Of the trigger's task, unless another is named. With `cite`, outputs rely on every entry shown."""
        require_known(options, ViewOptions)
        gathered = None if "task" in options or "as_of" in options else self._job.gathered
        options.setdefault("task", self._trigger.task)
        left_out = await built_on_earlier_runs(self._connection, self._job)

        def adjust(query: Query, reading: Reading) -> Reading:
            entries, topics = reading.entries, listed(query.get("topics"))
            if gathered and options.get("query") is None:
                more = [one for one in gathered.entries if not topics or one.topic in topics]
                entries = sorted(entries + more, key=attrgetter("seq"))
            entries = [one for one in entries if one.seq not in left_out]
            self._job.missed.update(entry.seq for entry in entries if self._is_missed(entry))
            return replace(reading, entries=entries)

        view = await read_view(self._connection, options, adjust)
        self._see(view.entries, view.position)
        if cite:
            self._relies_on.update((entry.seq, entry) for entry in view.entries)
        return view

    async def search(self, text: str, *, cite: bool = False, **options: Unpack[SearchOptions]) -> SearchResult:
        """Of every task, unless one is named. With `cite`, outputs rely on the entries found."""
        require_known(options, SearchOptions)
        left_out = {self._trigger.seq, *await built_on_earlier_runs(self._connection, self._job)}
        held: dict[int, Entry] = {}
        result = await search(self._connection, text, options, lambda entry: entry.seq not in left_out, held)
        self._job.missed.update(
            one.seq for one in held.values() if one.task == self._trigger.task and self._is_missed(one)
        )
        self._see(result.entries, result.position)
        if cite:
            self._relies_on.update((entry.seq, entry) for entry in result.entries)
        return result

    async def read(self, **query: Unpack[Query]) -> Reading:
        """Of the trigger's task, unless another is named."""
        require_known(query, Query)
        query.setdefault("task", self._trigger.task)
        reading = await self._connection.read(query)
        self._see(reading.entries, reading.position)
        return typed_reading(reading, query.get("topics"), self._connection.session.subjects)

    async def head(self, topic: str, key: str, *, task: Part = ANY) -> Head:
        """In the trigger's task, unless another is named."""
        head = await self._connection.head(topic, self._trigger.task if task is ANY else task, key)
        self._see([head.entry] if head.entry else [], 0)
        return typed_head(head, topic)

    async def fetch_source(self, uri: str) -> FetchedSource:
        """Fetches a page or file. What is written after it cites it, unless it lists `sources` of its own."""
        fetched = await asyncio.to_thread(fetch, uri)
        self.record(Source(uri, fetched.hash))
        return fetched

    def record(self, *items: ModelCall | ToolCall | Source) -> None:
        """Adds to the provenance of what is written after it. A write that lists `sources` cites only those."""
        for item in items:
            if isinstance(item, Source):
                self._sources[item.uri] = item
            elif isinstance(item, ModelCall):
                self._model_calls.append(item)
            elif isinstance(item, ToolCall):
                self._tool_calls.append(copy_of(item))
            else:
                raise BoardError("bad_argument", f"Cannot record a {type(item).__name__}. Make a ModelCall of it.")

    def write(self, topic: str, body: Json, **options: Unpack[WriteOptions]) -> None:
        """Lands after the handler returns: once, and with all of the run's other outputs or not at all."""
        # A copy, so that changing the object afterwards does not change the entry.
        self._add(intent_of(topic, options, check_body(dump_body(topic, body))), "sources" in options)

    def subtask(self, topic: str, body: Json, **options: Unpack[SubtaskOptions]) -> None:
        """Starts a subtask of the trigger's task, with this entry as its first."""
        require_known(options, SubtaskOptions)
        outputs = self._outputs
        task = subtask_of(self._connection.session.identity, self._job, outputs.subtasks + 1)
        intent = replace(intent_of(topic, cast(WriteOptions, options), check_body(dump_body(topic, body))), task=task)
        self._add(intent, "sources" in options, is_overflow=outputs.subtasks >= SUBTASKS_PER_BATCH)
        outputs.subtasks += 1

    def update(self, topic: str, key: str, change: Change, **options: Unpack[UpdateOptions]) -> None:
        """`change` runs when the outputs land, and again if the key moved meanwhile."""
        self._add(replace(update_of(topic, key, change, options), on_read=self._job.seen.add), "sources" in options)

    def _finish(self) -> Outputs:
        self._is_finished = True
        return self._outputs

    def _is_missed(self, entry: Entry) -> bool:
        # A release on the trigger's topic starts a run of its own, unless the agent runs once per task.
        starts_run = self._job.origin != 0 and entry.topic == self._trigger.topic
        return awaits_release(entry) and entry.writer != self._connection.session.identity and not starts_run

    def _see(self, entries: Iterable[Entry], position: int) -> None:
        for entry in entries:
            self._saw.add(entry.seq)
            if not entry.unreadable:
                self._job.seen.add(entry.seq)
        self._position = max(self._position, position)

    def _add(self, intent: Intent, lists_sources: bool, *, is_overflow: bool = False) -> None:
        if self._is_finished:
            raise BoardError("bad_argument", "The handler has returned already. Await all that writes.")
        if not is_overflow and len(self._outputs.intents) == OUTPUTS_MAX:
            raise BoardError("limit_exceeded", f"A handler may write {OUTPUTS_MAX} entries. Split the work.")
        given = intent.provenance
        hashed = (replace(one, hash=one.hash or self._sources.get(one.uri, one).hash) for one in given.sources)
        provenance = replace(
            given,
            sources=tuple(hashed if lists_sources else self._sources.values()),
            model_calls=(*self._model_calls, *given.model_calls),
            tool_calls=(*self._tool_calls, *given.tool_calls),
        )
        intent = replace(intent, trace=intent.trace or _tracing.carried_by(self._trigger))
        # What supersedes an entry takes that entry's task.
        task = self._trigger.task if intent.task is ANY and intent.supersedes is None else intent.task
        cites = (*self._relies_on.values(), *intent.cites)
        (self._outputs.overflow if is_overflow else self._outputs.intents).append(
            replace(
                intent, task=task, cites=cites, saw=tuple(self._saw), position=self._position, provenance=provenance
            )
        )
