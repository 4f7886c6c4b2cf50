"""A LangGraph store on a board's topic. Its items are stored as those of the TypeScript store are."""

import asyncio
import copy
import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from os import PathLike
from typing import Any, Self

from langgraph.store.base import BaseStore, GetOp, Item, ListNamespacesOp, Op, PutOp, Result, SearchItem, SearchOp
from langgraph.store.memory import InMemoryStore

from ._board import Board, connect
from ._entry import Entry, check_body
from ._errors import BoardError
from ._intent import EntryRef, Intent, intent_of
from ._json import Json, stringify
from ._names import name_problem, require_name
from ._provenance import Source
from ._reader import Query
from ._search import POSITIONS_MAX, rank_positions

__all__ = ["BoardStore"]

_Sources = Callable[[tuple[str, ...], str, dict[str, Any]], Sequence[str | Source] | None]


@dataclass(frozen=True, slots=True)
class _StoredItem:
    entry: Entry
    created_at: str

    @property
    def namespace(self) -> tuple[str, ...]:
        return tuple(self.entry.body["namespace"])


@dataclass(slots=True)
class _Run:
    """What one run of a graph has read."""

    cites_reads: bool
    cites: list[EntryRef]
    saw: set[int] = field(default_factory=set)
    position: int = 0


class BoardStore(BaseStore):
    """Returns only items that stand, and every version stays on the board.

    Make it in the event loop that `board` was connected in, or use `BoardStore.open`. `sources` is given an item's
    namespace, key and value, and returns the pages or files that the verifier checks its claims against.
    """

    def __init__(self, board: Board, *, topic: str, sources: _Sources | None = None) -> None:
        require_name("topic", topic)
        self._board, self._topic, self._sources = board, str(topic), sources
        self._loop = asyncio.get_running_loop()
        self._run: _Run | None = None

    @classmethod
    @contextmanager
    def open(
        cls,
        url: str | None = None,
        credentials: str | PathLike[str] | None = None,
        *,
        topic: str,
        sources: _Sources | None = None,
    ) -> Iterator[Self]:
        """A store with a connection and a thread of its own, for a program that has no event loop."""

        async def make(board: Board) -> Self:
            return cls(board, topic=topic, sources=sources)

        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            board = asyncio.run_coroutine_threadsafe(connect(url, credentials), loop).result()
            try:
                yield asyncio.run_coroutine_threadsafe(make(board), loop).result()
            finally:
                asyncio.run_coroutine_threadsafe(board.close(), loop).result()
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    def for_run(self, *, cite: bool = False, cites: Sequence[EntryRef] = ()) -> Self:
        """The same items, for one run of a graph: its writes saw what it has read, or with `cite` rely on it."""
        store = copy.copy(self)
        store._run = _Run(cite, list(cites))
        return store

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        if asyncio._get_running_loop() is self._loop:
            advice = "Await aget, aput or asearch, and run the graph with ainvoke."
            raise BoardError("bad_argument", f"This call would block the event loop that it waits for. {advice}")
        return asyncio.run_coroutine_threadsafe(self._batch(list(ops)), self._loop).result()

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._batch(list(ops)), self._loop))

    async def _batch(self, ops: list[Op]) -> list[Result]:
        """Reads come first, and of several writes to an item only the last is made. Writes land one by one."""
        # Made before any read or write, so that a value that cannot be stored fails all of them.
        writes = {_board_key(op.namespace, op.key): self._intent(op) for op in ops if isinstance(op, PutOp)}
        is_wide = any(isinstance(op, SearchOp | ListNamespacesOp) for op in ops)
        everything = await self._items(None) if is_wide else []
        results = [await self._answer(op, everything) for op in ops]
        for key, intent in writes.items():
            await (self._delete(key, intent) if intent.kind == "tombstone" else self._board._writer.write(intent))
        return results

    async def _answer(self, op: Op, everything: list[_StoredItem]) -> Result:
        if isinstance(op, GetOp):
            found = await self._items(_board_key(op.namespace, op.key))
            return Item(**self._hand_over(found[0])) if found else None
        if isinstance(op, ListNamespacesOp):
            return _in_memory(everything).batch([op])[0]
        if not isinstance(op, SearchOp):
            return None
        # Filters are LangGraph's own.
        matching = _in_memory(everything).search(op.namespace_prefix, filter=op.filter, limit=len(everything))
        ranked = await self._rank([everything[int(item.key)] for item in matching], op.query)
        page = ranked[op.offset : op.offset + op.limit]
        return [SearchItem(**self._hand_over(item), score=score) for item, score in page]

    async def _rank(self, items: list[_StoredItem], query: str | None) -> list[tuple[_StoredItem, float | None]]:
        """The index gives no scores, so the nth match scores 1/n. Items that do not match follow with no score."""
        indexed = {item.entry.seq: item for item in items if item.entry.body.get("index") is not False}
        scores: dict[int, float] = {}
        if query and query.strip() and indexed:
            request = {"among": list(indexed), "limit": POSITIONS_MAX, "standing": "any", "copies": "all"}
            seqs = (await rank_positions(self._board._connection, query, request))["seqs"]
            scores = {seq: 1 / place for place, seq in enumerate(seqs, 1)}
        return sorted(((item, scores.get(item.entry.seq)) for item in items), key=lambda pair: -(pair[1] or 0))

    async def _items(self, key: str | None) -> list[_StoredItem]:
        query = Query(topics=self._topic, task=None)
        if key is not None:
            query["key"] = key
        reading = await self._board.read(**query)
        if self._run:
            self._run.position = max(self._run.position, reading.position)
        items: dict[str | None, _StoredItem] = {}
        for entry in reading.entries:
            if entry.is_hidden:
                continue
            if _is_item(entry):
                earlier = items.get(entry.key)
                items[entry.key] = _StoredItem(entry, earlier.created_at if earlier else entry.stored_at)
            else:
                # A tombstone, or another program's entry, ends whatever item had the key.
                items.pop(entry.key, None)
        return [item for item in items.values() if item.entry.is_current]

    def _hand_over(self, item: _StoredItem) -> dict[str, Any]:
        entry, run = item.entry, self._run
        if run and entry.seq not in run.saw:
            run.saw.add(entry.seq)
            if run.cites_reads:
                run.cites.append(entry)
        return {
            "namespace": item.namespace,
            "key": entry.body["key"],
            "value": copy.deepcopy(entry.body["value"]),
            "created_at": datetime.fromisoformat(item.created_at),
            "updated_at": datetime.fromisoformat(entry.stored_at),
        }

    def _intent(self, op: PutOp) -> Intent:
        run = self._run or _Run(False, [])
        if op.value is None:
            intent = replace(
                intent_of(self._topic, {"cites": [*run.cites], "reason": "update"}, None), kind="tombstone"
            )
        else:
            index = {} if op.index is None else {"index": op.index}
            body = check_body({"namespace": list(op.namespace), "key": op.key, "value": op.value, **index})
            sources = self._sources(op.namespace, op.key, dict(op.value)) if self._sources else None
            key = _board_key(op.namespace, op.key)
            intent = intent_of(
                self._topic, {"task": None, "key": key, "cites": [*run.cites], "sources": sources or ()}, body
            )
        return replace(intent, saw=tuple(run.saw), position=run.position)

    async def _delete(self, key: str, tombstone: Intent) -> None:
        head = await self._board.head(self._topic, key)
        while head.entry:
            try:
                await self._board._writer.write(replace(tombstone, supersedes=head.entry.seq))
                return
            except BoardError as error:
                tried, head = head.version, await self._board.head(self._topic, key)
                # Only a key that has moved is worth another try.
                if error.code != "conflict" or head.version == tried:
                    raise


def _board_key(namespace: Sequence[str], key: str) -> str:
    """`users.ada:theme`. What would be ambiguous, or cannot be a board's key, is hashed."""
    if not namespace or not all(isinstance(part, str) for part in (*namespace, key)) or not all(namespace):
        raise BoardError("bad_argument", "A namespace is a tuple of one or more labels, and a key is a string.")
    readable = f"{'.'.join(namespace)}:{key}"
    if not name_problem("key", readable) and not set("".join(namespace)) & set(".:"):
        return readable
    return hashlib.sha256(stringify([list(namespace), key]).encode()).hexdigest()


def _is_item(entry: Entry) -> bool:
    body: Json = entry.body
    if not isinstance(body, dict) or not isinstance(body.get("namespace"), list) or body.get("value") is None:
        return False
    try:
        return _board_key(body["namespace"], body.get("key", 0)) == entry.key
    except BoardError:
        return False


def _in_memory(items: Sequence[_StoredItem]) -> InMemoryStore:
    """Each item is keyed by its place in the list."""
    store = InMemoryStore()
    store.batch([PutOp(item.namespace, str(at), item.entry.body["value"]) for at, item in enumerate(items)])
    return store
