from collections.abc import Iterable
from typing import Protocol

from ._entry import Place, StoredEntry, dependencies_of, place_of
from ._lineage import Lineage, admission_problem
from ._names import Subjects
from ._records import Junk, Message, Record, decode_record
from ._rulings import Rulings
from ._standing import Standings
from ._waiting import each


class Log(Protocol):
    """Where the fold looks up the rest of the board."""

    async def get(self, seq: int) -> Message | None: ...

    async def next_known(self, pattern: str, start: int) -> Message: ...


class Fold:
    """Folds stored messages, given in order, into a lineage.

    It may start anywhere: what admission or standing needs from outside the messages that it was given, it fetches,
    so every reader reaches one result. From its first message of a key on, it must be given every message of that key.
    """

    def __init__(self, log: Log, subjects: Subjects, board_id: str, *, starts_at_beginning: bool = False) -> None:
        self.lineage = Lineage()
        self.entries: list[StoredEntry] = []
        self.skipped: list[Junk] = []
        self._log = log
        self._subjects = subjects
        self._board_id = board_id
        self._starts_at_beginning = starts_at_beginning
        self._last_stored: dict[Place, int] = {}
        # Entries without a key that supersede one from before the fold's start, each with the entry that it names.
        self._untraced: dict[int, StoredEntry] = {}
        self._latest_by_first_version: dict[int, int] = {}

    async def take(self, message: Message) -> None:
        record = self._decode(message)
        if isinstance(record, Junk):
            self.skipped.append(record)
        elif isinstance(record, StoredEntry):
            superseded = await self._find(record.supersedes.seq) if record.supersedes else None
            if problem := admission_problem(record, await self._follows_previous(record), superseded):
                self.skipped.append(Junk(message.seq, message.subject, *problem))
            else:
                self.lineage.add(record, await self._earlier_version(record, superseded) if superseded else None)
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
        frontier = {seq for entry in unreviewed for seq in (*dependencies_of(entry), *entry.saw)}
        visited: set[int] = set()
        while wanted := [seq for seq in frontier if seq > rulings.through and seq not in visited]:
            visited.update(wanted)
            found = [entry for entry in await each(wanted, self._find_admitted) if entry]
            for ancestor in found:
                self.lineage.entries.setdefault(ancestor.seq, ancestor)
            frontier = {seq for ancestor in found for seq in dependencies_of(ancestor)}
        return Standings(self.lineage, rulings)

    async def _find(self, seq: int) -> StoredEntry | None:
        """A well-formed entry, whether or not it is admitted."""
        if seq in self.lineage.entries:
            return self.lineage.entries[seq]
        message = await self._log.get(seq)
        record = self._decode(message) if message else None
        return record if isinstance(record, StoredEntry) else None

    async def _find_admitted(self, seq: int) -> StoredEntry | None:
        if seq in self.lineage.entries:
            return self.lineage.entries[seq]
        alone = Fold(self._log, self._subjects, self._board_id)
        if message := await self._log.get(seq):
            await alone.take(message)
        return alone.lineage.entries.get(seq)

    async def _earlier_version(self, entry: StoredEntry, superseded: StoredEntry) -> int | None:
        """Two entries that supersede different entries from before the fold's start may be versions of one another.

        Finding out means walking back to their first versions, so it is put off until there are two.
        """
        if entry.key is not None or self._starts_at_beginning or superseded.seq in self.lineage.entries:
            return None
        self._untraced[entry.seq] = superseded
        if len(self._untraced) + len(self._latest_by_first_version) == 1:
            return None
        relative = None
        for seq, first in list(self._untraced.items()):
            while first.supersedes and (earlier := await self._find(first.supersedes.seq)):
                first = earlier
            relative = self._latest_by_first_version.get(first.seq)
            self._latest_by_first_version[first.seq] = seq
            del self._untraced[seq]
        return relative

    async def _follows_previous(self, entry: StoredEntry) -> bool:
        if entry.previous is None:
            return True
        if place_of(entry) in self._last_stored or self._starts_at_beginning:
            return entry.previous == self._last_stored.get(place_of(entry), 0)
        if entry.previous >= entry.seq:
            return False
        # The entry itself matches.
        pattern = self._subjects.entry(topic=entry.topic, task=entry.task, key=entry.key)
        if (await self._log.next_known(pattern, entry.previous + 1)).seq != entry.seq:
            return False
        return not entry.previous or (await self._log.next_known(pattern, entry.previous)).seq == entry.previous

    def _decode(self, message: Message) -> Record:
        return decode_record(message, self._subjects, self._board_id)
