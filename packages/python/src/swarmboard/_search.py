"""The index only suggests positions. The entries, and whether they may be shown, come from the board."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from ._connection import Connection
from ._entry import Entry
from ._errors import BoardError
from ._fields import is_count
from ._json import well_formed
from ._names import ANY, require_name
from ._query import ask_query
from ._reader import Query, Reading, ViewOptions
from ._topic import listed, typed
from ._view import View, awaits_release, is_declared

POSITIONS_MAX = 1000
_QUERY_UNITS_MAX = 2000
_LIMIT_MAX = 100
_VIEW_MATCHES_MAX = 30
_INDEX_WAIT_S_MAX = 60
_WARNINGS = {
    "model_down": "The embedding model did not answer, so this search went by words alone.",
    "vectors_behind": "The embedding model has not read every entry yet. The rest were searched by words alone.",
}


class SearchOptions(TypedDict, total=False):
    task: str | None
    """A task, with its subtasks. All tasks if left out; None for what is board-wide."""
    topics: str | Sequence[str]
    writer: str
    limit: int
    """From 1 to 100. The default is 10."""


@dataclass(frozen=True, slots=True)
class SearchResult:
    entries: list[Entry]
    """Best first. Each is live or flagged, and near copies are shown once."""
    position: int
    ranking: Literal["words", "hybrid"]
    """`hybrid` is by words and by meaning."""
    warning: str | None
    """Set if the swarm has an embedding model, and this search did without all or part of it."""


async def search(
    connection: Connection,
    text: str,
    options: SearchOptions,
    where: Callable[[Entry], bool] | None = None,
    held: dict[int, Entry] | None = None,
) -> SearchResult:
    """`where` is given only entries that stand. `held` receives the matches that are left out because they are held."""
    limit, task, topics = options.get("limit", 10), options.get("task", ANY), options.get("topics")
    if not is_count(limit, 1) or limit > _LIMIT_MAX:
        raise BoardError("bad_argument", f'"limit" must be a whole number from 1 to {_LIMIT_MAX}; it is {limit!r}.')
    if task is not ANY and task is not None:
        require_name("task", task)
    await connection.patterns(topics, ANY, ANY)
    request: dict[str, object] = {
        "task": None if task is ANY else [task],
        "topics": None if topics is None else listed(topics),
        "writer": options.get("writer"),
        "standing": "current" if held is None else "unreplaced",
        # The copy that the index would keep may be one that is held, or that the filter drops.
        "copies": "once" if where is None and held is None else "few",
    }
    for asked in (4 * limit, POSITIONS_MAX):
        answer = await rank_positions(connection, text, {**request, "limit": asked})
        seqs, found = answer["seqs"], dict[int, Entry]()
        originals = dict(zip(seqs, answer["originals"], strict=True))
        for at in range(0, len(seqs), limit):
            for entry in await _read_entries(connection, seqs[at : at + limit], topics):
                if held is not None and awaits_release(entry):
                    held[entry.seq] = entry
                if len(found) < limit and entry.is_current and (where is None or where(entry)):
                    found.setdefault(originals[entry.seq], entry)
            if len(found) == limit:
                break
        if len(found) == limit or len(seqs) < asked:
            break
    warning = _WARNINGS.get(answer.get("shortfall", ""))
    return SearchResult(list(found.values()), answer["position"], answer["ranking"], warning)


async def read_view(
    connection: Connection,
    options: ViewOptions,
    adjust: Callable[[Query, Reading], Reading] = lambda _, reading: reading,
) -> View:
    """A view, which with a query is built from the best matches. `adjust` changes what it is built from."""
    text, warning = options.get("query"), None

    async def read(scope: Query) -> Reading:
        nonlocal warning
        if text is None:
            return adjust(scope, await connection.read(scope))
        if scope.get("as_of") is not None:
            raise BoardError("bad_argument", 'A view takes "query" or "as_of", and not both.')
        agent = connection.charter.agents.get(connection.session.identity)
        where = options.get("where") or (lambda entry: agent is None or is_declared(agent.view, entry))
        wanted = SearchOptions(limit=_VIEW_MATCHES_MAX)
        if scope.get("topics") is not None:
            # A view shows bodies as they are stored, so a topic's schema is dropped.
            wanted["topics"] = [str(name) for name in listed(scope["topics"])]
        if "task" in scope:
            wanted["task"] = scope["task"]
        held: dict[int, Entry] = {}
        result = await search(connection, text, wanted, where, held)
        warning = result.warning
        return adjust(scope, Reading([*result.entries, *held.values()], [], result.position, 0))

    return replace(await connection.view(options, read), warning=warning)


async def rank_positions(connection: Connection, text: str, request: dict[str, object]) -> dict[str, Any]:
    """Asks the index, and waits until it holds all that was acknowledged before the call."""
    if not isinstance(text, str) or not text.strip():
        raise BoardError("bad_argument", "Give some text to search for.")
    # The service counts in UTF-16 units.
    query = well_formed(text.strip()).encode("utf-16-le")[: 2 * _QUERY_UNITS_MAX].decode("utf-16-le", "ignore")
    through, deadline = await connection.log.position(), time.monotonic() + _INDEX_WAIT_S_MAX
    while True:
        answer = await ask_query(connection.session, "search", {**request, "query": query, "through": through})
        if answer["position"] >= through:
            return answer
        if time.monotonic() > deadline:
            problem = f"The search index has reached #{answer['position']} of {through}"
            raise BoardError("timeout", f"{problem}. Review is rebuilding it or is overloaded: try again later.")


async def _read_entries(connection: Connection, seqs: list[int], topics: str | Sequence[str] | None) -> list[Entry]:
    """In the order given, with their standing, and without those that do not fit their topic's schema.

    A key's later versions are read here. Those of an entry with no key could be anywhere in its topic, so for them
    alone the index is believed, which has read at least as far as this connection.
    """
    messages = [message for message in await asyncio.gather(*map(connection.log.get, sorted(seqs))) if message]
    addresses = {message.seq: connection.session.subjects.parse_entry(message.subject) for message in messages}
    keyed = [seq for seq, address in addresses.items() if address and address.key is not None]
    unkeyed, _ = await connection.resolve([message for message in messages if message.seq not in keyed])
    by_seq: dict[int, Entry] = {}
    for entry in filter(None, [*unkeyed, *await asyncio.gather(*map(connection.get, keyed))]):
        with suppress(BoardError):
            by_seq[entry.seq] = typed(entry, topics)
    return [by_seq[seq] for seq in seqs if seq in by_seq]
