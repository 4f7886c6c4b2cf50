from collections.abc import Iterable
from typing import Protocol

from ._entry import Place, StoredEntry, footing, place_of
from ._lineage import Lineage, admission_problem
from ._names import Subjects
from ._records import Junk, Message, Record, decode_record
from ._rulings import Rulings
from ._standing import Standings
from ._waiting import each


class Archive(Protocol):
    """The rest of the board."""

    async def get(self, seq: int) -> Message | None: ...

    async def next_known(self, pattern: str, start: int) -> Message: ...


class Fold:
    """Folds stored messages, given in order, into a lineage.

    It may start anywhere: what admission or standing needs from outside the messages that it was given, it fetches,
    so every reader reaches one result. From its first message of a key on, it must be given every message of that key.
    """

    def __init__(self, archive: Archive, subjects: Subjects, board_id: str, *, is_whole: bool = False) -> None:
        self.lineage = Lineage()
        self.entries: list[StoredEntry] = []
        self.skipped: list[Junk] = []
        self._archive = archive
        self._subjects = subjects
        self._board_id = board_id
        self._is_whole = is_whole
        self._last_stored: dict[Place, int] = {}
        # Entries without a key whose earlier versions lie before the fold's start, with the one that each names.
        self._strays: dict[int, StoredEntry] = {}
        self._strays_by_first_version: dict[int, int] = {}

    async def take(self, message: Message) -> None:
        record = self._decode(message)
        if isinstance(record, Junk):
            self.skipped.append(record)
        elif isinstance(record, StoredEntry):
            superseded = await self._find(record.supersedes.seq) if record.supersedes else None
            if problem := admission_problem(record, await self._follows_previous(record), superseded):
                self.skipped.append(Junk(message.seq, message.subject, *problem))
            else:
                self.lineage.add(record, await self._relative_of(record, superseded) if superseded else None)
                self.entries += [] if record.kind == "receipt" else [record]
        address = self._subjects.parse_entry(message.subject)
        if address and address.key is not None:
            self._last_stored[address.topic, address.task, address.key] = message.seq

    async def standings(self, rulings: Rulings, entries: Iterable[StoredEntry]) -> Standings:
        """Fetches the ancestors that review has not got to yet, then derives standing."""
        # Whether an entry is superseded depends on the standing of its later versions.
        versions: dict[int, StoredEntry] = {}
        for first in entries:
            entry: StoredEntry | None = first
            while entry and entry.seq not in versions:
                versions[entry.seq] = entry
                entry = self.lineage.successor(entry.seq)
        unreviewed = [entry for entry in versions.values() if rulings.roots and entry.seq > rulings.through]
        frontier = {seq for entry in unreviewed for seq in (*footing(entry), *entry.saw)}
        visited: set[int] = set()
        while wanted := [seq for seq in frontier if seq > rulings.through and seq not in visited]:
            visited.update(wanted)
            found = [entry for entry in await each(wanted, self._find_admitted) if entry]
            for ancestor in found:
                self.lineage.entries.setdefault(ancestor.seq, ancestor)
            frontier = {seq for ancestor in found for seq in footing(ancestor)}
        return Standings(self.lineage, rulings)

    async def _find(self, seq: int) -> StoredEntry | None:
        """A well-formed entry, whether or not it is admitted."""
        if seq in self.lineage.entries:
            return self.lineage.entries[seq]
        message = await self._archive.get(seq)
        record = self._decode(message) if message else None
        return record if isinstance(record, StoredEntry) else None

    async def _find_admitted(self, seq: int) -> StoredEntry | None:
        if seq in self.lineage.entries:
            return self.lineage.entries[seq]
        alone = Fold(self._archive, self._subjects, self._board_id)
        if message := await self._archive.get(seq):
            await alone.take(message)
        return alone.lineage.entries.get(seq)

    async def _relative_of(self, entry: StoredEntry, superseded: StoredEntry) -> int | None:
        """Two strays may be versions of one entry. Finding out walks back, so it waits until there are two."""
        if entry.key is not None or self._is_whole or superseded.seq in self.lineage.entries:
            return None
        self._strays[entry.seq] = superseded
        if len(self._strays) + len(self._strays_by_first_version) == 1:
            return None
        relative = None
        for stray, first in list(self._strays.items()):
            while first.supersedes and (earlier := await self._find(first.supersedes.seq)):
                first = earlier
            relative = self._strays_by_first_version.get(first.seq)
            self._strays_by_first_version[first.seq] = stray
            del self._strays[stray]
        return relative

    async def _follows_previous(self, entry: StoredEntry) -> bool:
        if entry.previous is None:
            return True
        if place_of(entry) in self._last_stored or self._is_whole:
            return entry.previous == self._last_stored.get(place_of(entry), 0)
        if entry.previous >= entry.seq:
            return False
        # The entry itself matches.
        pattern = self._subjects.entry(topic=entry.topic, task=entry.task, key=entry.key)
        if (await self._archive.next_known(pattern, entry.previous + 1)).seq != entry.seq:
            return False
        return not entry.previous or (await self._archive.next_known(pattern, entry.previous)).seq == entry.previous

    def _decode(self, message: Message) -> Record:
        return decode_record(message, self._subjects, self._board_id)
