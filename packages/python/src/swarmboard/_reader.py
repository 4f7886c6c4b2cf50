import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from ._charter import Charter, TopicCharter, ViewCharter
from ._decoder import Decoder, KeySource
from ._entry import Entry, StoredEntry, corrected_seq
from ._errors import BoardError, quoted
from ._fields import is_count
from ._fold import Fold, Log
from ._names import ANY, Part, Subjects, require_name
from ._records import Junk, Message, Progress, Record, decode_record
from ._ruling_reader import RulingReader
from ._rulings import Rulings
from ._standing import Standings
from ._view import Reducer, View, build_view


class Scope(TypedDict, total=False):
    topics: str | Sequence[str]
    task: str | None
    """None is what is board-wide."""
    as_of: int
    """Read the board, standing included, as it was at this position."""


class Query(Scope, total=False):
    key: str
    start: int
    """The first position to read."""


class ViewOptions(Scope, total=False):
    """What is left out comes from the agent's `view` in swarm.yaml."""

    query: str
    """Show the best matches of this text, best first, in place of the newest entries."""
    where: Callable[[Entry], bool]
    reduce: Reducer
    tokens_max: int
    count_tokens: Callable[[str], int]


@dataclass(frozen=True, slots=True)
class Reading:
    entries: list[Entry]
    """In board order, whatever their standing, tombstones included."""
    skipped: list[Junk]
    position: int
    reviewed_through: int
    """How far the review service had got. Standing is exact even beyond it; later entries may yet be flagged."""


@dataclass(frozen=True, slots=True)
class Head:
    version: int
    """What a write must `expect` to follow this one. 0 if the key was never written."""
    entry: Entry | None
    """The value that stands: an older one if the latest is hidden."""


@dataclass(frozen=True, slots=True)
class BoardSource:
    """What a reader is built on. Nothing in it can write."""

    log: Log
    subjects: Subjects
    board_id: str
    identity: str
    keys: KeySource
    progress: Callable[[], Awaitable[Progress | None]]
    """Review's latest report of how far it has got, if there is one."""


class Reader:
    """Reads entries with their standing. It has no way to write, and does not hand out its log."""

    def __init__(self, source: BoardSource, on_charters: Callable[[], None] = lambda: None) -> None:
        """`on_charters` is called whenever there may be a new charter."""
        self._source = source
        self._ruling_reader = RulingReader(source.log, source.subjects, source.board_id, on_charters)
        # Only its charters are sure to be current.
        self.rulings = self._ruling_reader.all
        self.decoder = Decoder(source.subjects, source.board_id, source.identity, source.keys, self._ruling_reader)

    @property
    def charter(self) -> Charter:
        return self.rulings.charters[-1][1]

    async def sync(self) -> None:
        await self._ruling_reader.sync()

    async def sync_charters(self) -> None:
        await self._ruling_reader.sync_charters()

    def decode(self, message: Message) -> Record:
        """An encrypted entry comes without its content."""
        return decode_record(message, self._source.subjects, self._source.board_id)

    async def declared(self, name: str) -> TopicCharter:
        require_name("topic", name)
        if name not in self.charter.topics:
            await self.sync_charters()
        if name in self.charter.topics:
            return self.charter.topics[name]
        known = ", ".join(map(quoted, self.charter.topics))
        advice = f'Declare it under "topics" in swarm.yaml, or use one of: {known}.'
        raise BoardError("undeclared_topic", f"The topic {quoted(name)} is not declared. {advice}")

    async def read(self, query: Query) -> Reading:
        start, as_of = query.get("start", 1), query.get("as_of")
        require_count("start", start)
        require_count("as_of", 0 if as_of is None else as_of)
        patterns = await self.patterns(query.get("topics"), query.get("task", ANY), query.get("key", ANY))
        position, progress = await asyncio.gather(self._source.log.position(), self._source.progress())
        position = position if as_of is None else min(position, as_of)
        rulings = await (self._ruling_reader.current() if as_of is None else self._ruling_reader.as_of(position))
        if as_of is not None and self.rulings.is_erasable:
            # An erasure holds for every position.
            await self._ruling_reader.sync()
        fold = self._fold(starts_at_beginning=start <= 1)
        # The shared rulings may move on meanwhile; the read follows them so that it describes one position.
        for _ in range(4):
            position = max(position, rulings.position)
            # Admission never looks across topics, so they can be folded one after another.
            for pattern in patterns:
                async for message in self._source.log.scan(pattern, start, position):
                    await fold.take(message)
            start = max(start, position + 1)
            if rulings.position <= position:
                break
        rulings.advance(progress)
        standings = await self._derive(fold, fold.entries, rulings)
        entries = await self._entries(fold, standings)
        return Reading(
            entries=sorted(entries, key=lambda entry: entry.seq),
            skipped=fold.skipped,
            position=position,
            reviewed_through=min(position, max(rulings.through, progress.through if progress else 0)),
        )

    async def view(self, options: ViewOptions, read: Callable[[Query], Awaitable[Reading]] | None = None) -> View:
        """`read` supplies the entries."""
        as_of, tokens_max, reduce = options.get("as_of"), options.get("tokens_max"), options.get("reduce")
        if tokens_max is not None and not is_count(tokens_max, 1):
            raise BoardError("bad_argument", f'"tokens_max" must be a whole number above 0; it is {tokens_max!r}.')
        if reduce not in (None, "latest", "append") and not callable(reduce):
            raise BoardError("bad_argument", f'"reduce" must be "latest", "append" or a function; it is {reduce!r}.')
        for option in ("where", "count_tokens"):
            if options.get(option) is not None and not callable(options.get(option)):
                raise BoardError("bad_argument", f'"{option}" must be a function.')
        require_count("as_of", 0 if as_of is None else as_of)
        charter = self.charter if as_of is None else self.rulings.charter_at(as_of + 1)
        agent = charter.agents.get(self._source.identity) if charter else None
        declared = agent.view if agent else ViewCharter()
        query = Query()
        if declared.topics is not None:
            query["topics"] = declared.topics
        elif agent and agent.reads:
            query["topics"] = agent.reads
        for name in ("topics", "task", "as_of"):
            if name in options:
                query[name] = options[name]
        reading = await (read or self.read)(query)
        # A submission may yet be held or retracted on the topic that it is copied to.
        is_unscoped = query.get("topics") is None
        inboxes = {topic.submissions for topic in charter.topics.values()} if charter and is_unscoped else set()
        where, count_tokens = options.get("where"), options.get("count_tokens")
        return build_view(
            [entry for entry in reading.entries if entry.topic not in inboxes],
            reading.position,
            declared,
            where=where,
            reduce=reduce,
            tokens_max=tokens_max,
            count_tokens=count_tokens,
            notes_held=agent is not None and agent.rerun_on_release,
            is_ranked=options.get("query") is not None,
        )

    async def get(self, seq: int) -> Entry | None:
        """None if `seq` is not an entry that counts."""
        stored = await self.stored(seq)
        fold = await self._versions(stored, seq) if stored else None
        if not stored or not fold or seq not in fold.lineage.entries:
            return None
        return (await self._standings(fold, [stored])).entry(stored)

    async def stored(self, seq: int) -> StoredEntry | None:
        """A well-formed entry as stored, without admission or standing."""
        entry = await self.link(seq)
        return entry and (await self.decoder.decrypt([entry]))[0]

    async def link(self, seq: int) -> StoredEntry | None:
        """The same without a request for its key, for a caller that needs only its place and lineage."""
        message = await self._source.log.get(seq) if seq else None
        record = await self.decoder.decode(message) if message else None
        return record if isinstance(record, StoredEntry) and record.kind != "receipt" else None

    async def head(self, topic: str, task: str | None, key: str) -> Head:
        require_name("key", key)
        (pattern,) = await self.patterns([topic], task, key)
        message = await self._source.log.last(pattern)
        if not message:
            return Head(0, None)
        entries, _ = await self.resolve([message])
        if not entries or entries[0].is_hidden:
            fold = self._fold(starts_at_beginning=True)
            async for version in self._source.log.scan(pattern, 1, message.seq):
                await fold.take(version)
            entries = await self._entries(fold, await self._standings(fold, fold.entries))
        entry = next((entry for entry in reversed(entries) if not entry.is_hidden), None)
        return Head(message.seq, entry if entry and entry.is_current else None)

    async def current_form(self, origin: StoredEntry) -> Entry | None:
        """The latest of an entry and its corrections and repairs that may be shown."""
        fold = await self._versions(origin, origin.seq)
        if origin.seq not in fold.lineage.entries:
            return None
        standings = await self._standings(fold, [origin])
        current = standings.current_form(origin)
        return standings.entry((await self.decoder.decrypt([current]))[0]) if current else None

    async def is_repairable(self, entry: Entry) -> bool:
        """Whether nothing but corrections has replaced it, so that a repair of it may replace those too."""
        while entry.superseded_by and (later := await self.get(entry.superseded_by)):
            if not later.supersedes or later.supersedes.reason != "correction":
                return False
            entry = later
        return True

    async def origin(self, entry: StoredEntry) -> StoredEntry:
        while earlier := await self.link(corrected_seq(entry) or 0):
            entry = earlier
        return entry

    async def resolve(self, messages: Sequence[Message]) -> tuple[list[Entry], list[Junk]]:
        """Standing for messages at hand. Of later versions it knows only those among them."""
        fold, erasable_from = self._fold(), self.rulings.erasable_from
        for message in messages:
            await fold.take(message)
        standings = await self._standings(fold, fold.entries)
        if erasable_from != self.rulings.erasable_from:
            # Whether plain text counts was judged by an older charter.
            return await self.resolve(messages)
        return await self._entries(fold, standings), fold.skipped

    def versions_pattern(self, entry: StoredEntry) -> str:
        """Matches whatever could supersede the entry."""
        return self._source.subjects.entry(topic=entry.topic, task=entry.task, key=entry.key or ANY)

    async def _versions(self, entry: StoredEntry, start: int) -> Fold:
        fold = self._fold()
        async for message in self._source.log.scan(self.versions_pattern(entry), start):
            await fold.take(message)
        return fold

    async def patterns(self, topics: str | Sequence[str] | None, task: Part, key: Part) -> list[str]:
        for kind, name in (("task", task), ("key", key)):
            if name is not None and name is not ANY:
                require_name(kind, name)
        if topics is None:
            return [self._source.subjects.entry(task=task, key=key)]
        if not isinstance(topics, Iterable):
            raise BoardError("bad_argument", f'"topics" must be a name or a list of names; it is {topics!r}.')
        names = [(await self.declared(name)).name for name in ([topics] if isinstance(topics, str) else topics)]
        return [self._source.subjects.entry(topic=name, task=task, key=key) for name in dict.fromkeys(names)]

    async def _entries(self, fold: Fold, standings: Standings) -> list[Entry]:
        """The fold's entries with their content. One that no stored key opens joins those that it skipped."""
        entries = []
        for entry in await self.decoder.decrypt(fold.entries):
            if entry.unreadable == "damaged":
                subject = self._source.subjects.entry(entry.topic, entry.writer, entry.task, entry.key)
                fold.skipped.append(Junk(entry.seq, subject, "bad_content", "its writer stored no key that opens it"))
            else:
                entries.append(standings.entry(entry))
        fold.skipped.sort(key=lambda junk: junk.seq)
        return entries

    async def _standings(self, fold: Fold, entries: Sequence[StoredEntry]) -> Standings:
        rulings = await self._ruling_reader.current()
        if (rulings.start > 1 or rulings.roots) and any(entry.seq > rulings.through for entry in fold.entries):
            rulings.advance(await self._source.progress())
        return await self._derive(fold, entries, rulings)

    async def _derive(self, fold: Fold, entries: Sequence[StoredEntry], rulings: Rulings) -> Standings:
        if rulings.start > 1 or rulings.roots:
            oldest = await fold.add_ancestors(entries, rulings.through)
            rulings = await self._ruling_reader.reaching_back(rulings, oldest)
        return Standings(fold.lineage, rulings)

    def _fold(self, *, starts_at_beginning: bool = False) -> Fold:
        subjects, board_id = self._source.subjects, self._source.board_id
        return Fold(self._source.log, subjects, board_id, starts_at_beginning=starts_at_beginning, decoder=self.decoder)


def require_count(name: str, value: object) -> None:
    if not is_count(value):
        raise BoardError("bad_argument", f'"{name}" must be a whole number, 0 or more; it is {value!r}.')
