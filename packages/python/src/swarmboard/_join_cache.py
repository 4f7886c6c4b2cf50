import asyncio
from collections import deque
from collections.abc import Sequence
from functools import partial

from ._entry import Entry, Place, place_of
from ._fold import Log
from ._join_plan import JoinEntries
from ._names import Subjects
from ._reader import Reader
from ._records import Message, StandingRuling
from ._topic import typed, typed_reading
from ._waiting import each


class JoinCache:
    """A replica's copy of a large task that waits for a join. Keeping it up to date reads only what has changed."""

    def __init__(
        self,
        reader: Reader,
        log: Log,
        subjects: Subjects,
        topics: Sequence[str],
        task: str | None,
        entries: JoinEntries,
        position: int,
    ) -> None:
        self.entries = entries
        self.position = position
        self.bytes = 0
        """Roughly the memory that the entries take."""
        self.is_exact = True
        """False once an entry that does not fit its schema has come: it may have replaced one, unseen."""
        self._reader = reader
        self._log = log
        self._subjects = subjects
        self._topics = topics
        self._task = task
        self._refreshing = asyncio.Lock()
        # The versions of a value share one list, since the standing of each depends on the later ones.
        self._versions: dict[int | Place, list[int]] = {}
        self._after_skipped: list[int] = []
        # The entries that are flagged, retracted or tainted, each with the roots of that.
        self._troubled: dict[int, set[int]] = {}
        # In board order: the entries that review may not have listed in its rulings yet.
        self._unreviewed: deque[int] = deque()
        for entry in entries.by_seq.values():
            self._index(entry)

    async def refresh(self, through: float) -> None:
        """Takes in all that was stored before the call, unless the copy reaches that position already."""
        async with self._refreshing:
            if through <= self.position:
                return
            reading = await self._reader.read({"topics": self._topics, "task": self._task, "start": self.position + 1})
            reading = typed_reading(reading, self._topics, self._subjects)
            self.is_exact &= not any(junk.code == "bad_schema" for junk in reading.skipped)
            changed = await self._ruled_on(reading.position)
            for entry in reading.entries:
                # An attempt that failed further down may have added it.
                if entry.seq not in self.entries.by_seq:
                    self._index(entry)
                self.entries.put(entry)
                if len(self._versions[entry.seq]) > 1:
                    changed.add(entry.seq)
            firsts = {self._versions[seq][0] for seq in changed}
            stored = await each(firsts, partial(self._fetch_versions, position=reading.position))
            messages = sorted((message for batch in stored for message in batch), key=lambda message: message.seq)
            for entry in (await self._reader.resolve(messages))[0] if messages else []:
                if entry.seq in self.entries.by_seq:
                    self.entries.put(typed(entry, self._topics))
                    self._note_standing(entry)
            self.position = reading.position
            while self._unreviewed and self._unreviewed[0] <= reading.reviewed_through:
                self._unreviewed.popleft()

    async def _fetch_versions(self, first: int, position: int) -> list[Message]:
        """Whether a key's version counts depends on all that was stored under the key, junk included."""
        reader, entry = self._reader, self.entries.by_seq[first]
        if entry.key is None:
            return [message for message in await each(self._versions[first], self._log.get) if message]
        return [message async for message in self._log.scan(reader.versions_pattern(entry), 1, position)]

    async def _ruled_on(self, position: int) -> set[int]:
        """The known entries whose standing a ruling since the last reading may have changed."""
        reader, named = self._reader, set[int]()
        async for message in self._log.scan(self._subjects.standing, self.position + 1, position):
            ruling = reader.decode(message)
            if not isinstance(ruling, StandingRuling):
                continue
            roots = {target.seq for target in ruling.targets}
            named.update(roots, *(target.reach for target in ruling.targets))
            if ruling.action in ("flag", "retract"):
                named.update(self._unreviewed)
            if ruling.action != "release":
                named.update(seq for seq, causes in self._troubled.items() if causes & roots)
        return {seq for seq in named if seq in self.entries.by_seq}

    def _index(self, entry: Entry) -> None:
        if entry.key is not None:
            versions = self._versions.setdefault(place_of(entry), [])
        else:
            # Entries that supersede one that does not count may still be versions of one another.
            versions = self._versions.get(entry.supersedes.seq, self._after_skipped) if entry.supersedes else []
        versions.append(entry.seq)
        self._versions[entry.seq] = versions
        self._unreviewed.append(entry.seq)
        self._note_standing(entry)
        self.bytes += 2000 + len(repr((entry.body, entry.provenance)))

    def _note_standing(self, entry: Entry) -> None:
        self._troubled.pop(entry.seq, None)
        if entry.flags or entry.retractions:
            self._troubled[entry.seq] = {*entry.flags, *entry.retractions}
