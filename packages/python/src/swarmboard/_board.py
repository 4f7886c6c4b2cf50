import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import replace
from os import PathLike
from typing import Literal, Self, Unpack

from . import _tasks, _watch
from ._connection import Connection
from ._entry import Entry
from ._errors import BoardError
from ._intent import Change, EntryRef, Intent, UpdateOptions, WriteOptions, intent_of, require_known, seq_of, update_of
from ._json import Json
from ._provenance import Source
from ._query import TaskState, TaskStatus
from ._reader import Head, Query, Reading, ViewOptions
from ._report import render_report
from ._search import SearchOptions, SearchResult, read_view, search
from ._tasks import Submitted, TaskResult
from ._topic import typed_head, typed_reading
from ._view import View
from ._watch import Filter
from ._writer import Writer, Written


async def connect(url: str | None = None, credentials: str | PathLike[str] | None = None) -> "Board":
    """Connects as the identity whose key file is `credentials`.

    The defaults are `SWARMBOARD_URL` and `SWARMBOARD_CREDENTIALS`. Several URLs are separated by commas.
    """
    return Board(await Connection.open(url, credentials))


class Board:
    """One identity's connection to a board. Make one with `connect`; `async with` closes it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._writer = Writer(connection)

    @property
    def identity(self) -> str:
        return self._connection.session.identity

    async def append(
        self, topic: str, body: Json, *, saw: View | Reading | None = None, **options: Unpack[WriteOptions]
    ) -> Written:
        """Returns once the entry is on disk. Only after `outcome_unknown` can a failed append have landed."""
        return await self._write(intent_of(topic, options, body), saw)

    async def update(
        self,
        topic: str,
        key: str,
        change: Change,
        *,
        saw: View | Reading | None = None,
        **options: Unpack[UpdateOptions],
    ) -> Written:
        """Writes the next version of a key, which relies on the last. `change` runs again after each conflict."""
        return await self._write(update_of(topic, key, change, options), saw)

    async def withdraw(
        self, entry: EntryRef, *, reason: Literal["update", "correction"] | None = None, cites: Sequence[EntryRef] = ()
    ) -> Written:
        """Supersedes an entry with a tombstone. The entry stays on the board."""
        target = await self._connection.stored(seq_of(entry))
        if not target:
            raise BoardError("unknown_entry", f"Cannot withdraw #{seq_of(entry)}: the board has no such entry.")
        intent = intent_of(target.topic, {"supersedes": target, "cites": cites, "reason": reason or "update"}, None)
        return await self._writer.write(replace(intent, kind="tombstone"))

    async def read(self, **query: Unpack[Query]) -> Reading:
        """Every entry in the scope with its standing, hidden ones too. For a prompt, use `view`."""
        require_known(query, Query)
        return typed_reading(await self._connection.read(query), query.get("topics"), self._connection.session.subjects)

    async def view(self, **options: Unpack[ViewOptions]) -> View:
        """What this agent may be shown, as text within a token budget."""
        require_known(options, ViewOptions)
        return await read_view(self._connection, options)

    async def search(self, text: str, **options: Unpack[SearchOptions]) -> SearchResult:
        """The entries that stand and best match a question. It finds all that was written before the call."""
        require_known(options, SearchOptions)
        return await search(self._connection, text, options)

    async def get(self, entry: EntryRef) -> Entry | None:
        return await self._connection.get(seq_of(entry))

    async def head(self, topic: str, key: str, *, task: str | None = None) -> Head:
        """A key's version and value. Without a task, the key is board-wide."""
        return typed_head(await self._connection.head(topic, task, key), topic)

    def watch(
        self, *, start: int | Literal["beginning", "now"] = "now", **scope: Unpack[Filter]
    ) -> AsyncGenerator[Entry]:
        """Entries as they land, and held ones as they are released. "now" is when the iteration begins."""
        require_known(scope, Filter)
        return _watch.watch(self._connection, scope, start)

    async def wait_for(
        self, *, where: Callable[[Entry], bool] | None = None, timeout_ms: int = 60_000, **scope: Unpack[Filter]
    ) -> Entry:
        """The first entry that stands and matches, whether it is there already or comes later."""
        require_known(scope, Filter)
        return await _watch.wait_for(self._connection, scope, where, timeout_ms)

    async def submit(
        self,
        topic: str,
        body: Json,
        *,
        idempotency_key: str | None = None,
        task: str | None = None,
        sources: Sequence[str | Source] = (),
    ) -> Submitted:
        """Starts a task. The same `idempotency_key`, or the same `task` name, gives the same task again."""
        return await _tasks.submit(self._writer, topic, body, idempotency_key, task, sources)

    async def result(
        self,
        task: str,
        *,
        checked: bool = True,
        timeout_ms: int | None = None,
        on_status: Callable[[TaskStatus], object] | None = None,
    ) -> TaskResult:
        """Waits, through outages and for people, until the task is done. Raises `TaskError` if it ends otherwise."""
        return await _tasks.await_result(self._connection, task, checked, timeout_ms, on_status)

    async def status(self, task: str) -> TaskStatus:
        return await _tasks.read_status(self._connection.session, task)

    async def cancel(self, task: str) -> TaskStatus:
        """Stops a submitted task, and hides what it has written. One that is done stays done."""
        return await _tasks.cancel(self._writer, task)

    async def report(self, task: str, *, format: Literal["markdown", "html"] = "markdown") -> str:
        """A task's outputs with their sources and any doubts, for people. Needs the operator's key and the CLI."""
        return await asyncio.to_thread(render_report, self.identity, self._connection.access, task, format)

    async def tasks(
        self,
        *,
        state: TaskState | None = None,
        submitter: str | None = None,
        prefix: str | None = None,
        parent: str | None = None,
        before: int | None = None,
        limit: int = 100,
    ) -> list[TaskStatus]:
        """Submitted tasks, or the subtasks of `parent`, newest first. `before` is the `seq` of the last one seen."""
        request = {"state": state, "submitter": submitter, "prefix": prefix, "parent": parent, "before": before}
        return await _tasks.list_tasks(self._connection.session, {**request}, limit)

    def follow(self, task: str) -> AsyncGenerator[TaskStatus]:
        """The status now and after each change. It goes on after `done`: a result can be replaced or withdrawn."""
        return _tasks.follow(self._connection.session, task)

    async def close(self) -> None:
        await self._connection.session.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _write(self, intent: Intent, saw: View | Reading | None) -> Written:
        if saw is not None:
            if not isinstance(saw, View | Reading):
                raise BoardError("bad_argument", '"saw" must be what view() or read() returned.')
            intent = replace(intent, saw=tuple(entry.seq for entry in saw.entries), position=saw.position)
        return await self._writer.write(intent)
