import math
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Protocol

from ._charter import Charter
from ._decision import DECISIONS_TOPIC, decision_problem, is_persons_correction
from ._entry import Place, StoredEntry, dependencies_of, place_of
from ._lineage import Lineage, admission_problem
from ._names import Subjects
from ._records import Junk, Message, Record, decode_record
from ._waiting import each


class Log(Protocol):
    """Read access to stored messages, numbered from 1."""

    async def position(self) -> int: ...

    async def last(self, pattern: str) -> Message | None: ...

    async def get(self, seq: int) -> Message | None: ...

    async def next_known(self, pattern: str, start: int) -> Message: ...

    def scan(self, pattern: str, start: int, end: float = ...) -> AsyncIterator[Message]: ...


class Decoding(Protocol):
    async def decode(self, message: Message) -> Record: ...

    async def decrypt(self, entries: Sequence[StoredEntry]) -> list[StoredEntry]: ...


class Fold:
    """Folds stored messages, given in order, into a lineage.

    It may start anywhere: what admission or standing needs from outside the messages that it was given, it fetches,
    so every reader reaches one result. From its first message of a key on, it must be given every message of that key.
    """

    def __init__(
        self,
        log: Log,
        subjects: Subjects,
        board_id: str,
        *,
        starts_at_beginning: bool = False,
        decoder: Decoding | None = None,
    ) -> None:
        self.lineage = Lineage()
        self.entries: list[StoredEntry] = []
        self.skipped: list[Junk] = []
        self._log = log
        self._subjects = subjects
        self._board_id = board_id
        self._decoder = decoder
        self._starts_at_beginning = starts_at_beginning
        self._last_stored: dict[Place, int] = {}
        # Entries without a key that supersede one from before the fold's start, each with the entry that it names.
        self._untraced: dict[int, StoredEntry] = {}
        self._latest_by_first_version: dict[int, int] = {}
        # By the position of each charter read so far.
        self._sealers: dict[int, dict[str, list[str]]] = {0: {}}
        # The one sealed decision under each key.
        self._decisions: dict[Place, int] = {}

    async def take(self, message: Message) -> None:
        record = await self._decode(message)
        if isinstance(record, Junk):
            self.skipped.append(record)
        elif isinstance(record, StoredEntry):
            superseded = await self._find(record.supersedes.seq) if record.supersedes else None
            problem = admission_problem(record, await self._follows_previous(record), superseded)
            if not problem and record.topic == DECISIONS_TOPIC and (reason := await self._take_decision(record)):
                problem = "false_decision", reason
            if problem:
                self.skipped.append(Junk(message.seq, message.subject, *problem))
            else:
                self.lineage.add(record, await self._earlier_version(record, superseded) if superseded else None)
                self.entries += [] if record.kind == "receipt" else [record]
        address = self._subjects.parse_entry(message.subject)
        if address and address.key is not None:
            self._last_stored[address.topic, address.task, address.key] = message.seq

    async def add_ancestors(self, entries: Iterable[StoredEntry], through: int) -> float:
        """Adds to the lineage the ancestors that review has not reached, which are those after `through`.

        Returns the oldest entry that the standing of `entries` depends on.
        """
        # Whether an entry is superseded depends on the standing of its later versions.
        versions: dict[int, StoredEntry] = {}
        for first in entries:
            entry: StoredEntry | None = first
            while entry and entry.seq not in versions:
                versions[entry.seq] = entry
                entry = self.lineage.successor(entry.seq)
        unreviewed = [entry for entry in versions.values() if entry.seq > through]
        frontier = {seq for entry in unreviewed for seq in (*dependencies_of(entry), *entry.saw)}
        visited: set[int] = set()
        oldest = min([*versions, *frontier], default=math.inf)
        while wanted := [seq for seq in frontier if seq > through and seq not in visited]:
            visited.update(wanted)
            found = [entry for entry in await each(wanted, self._find_admitted) if entry]
            for ancestor in found:
                self.lineage.entries.setdefault(ancestor.seq, ancestor)
            frontier = {seq for ancestor in found for seq in dependencies_of(ancestor)}
            oldest = min([oldest, *frontier])
        return oldest

    async def _find(self, seq: int) -> StoredEntry | None:
        """A well-formed entry, whether or not it is admitted."""
        if seq in self.lineage.entries:
            return self.lineage.entries[seq]
        message = await self._log.get(seq)
        record = await self._decode(message) if message else None
        return record if isinstance(record, StoredEntry) else None

    async def _find_admitted(self, seq: int) -> StoredEntry | None:
        if seq in self.lineage.entries:
            return self.lineage.entries[seq]
        alone = Fold(self._log, self._subjects, self._board_id, decoder=self._decoder)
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
            # An entry that does not count supersedes nothing, so the walk ends there.
            while first.supersedes and await self._find_admitted(first.seq):
                earlier = await self._find(first.supersedes.seq)
                assert earlier, "an entry that counts supersedes a well-formed one"
                first = earlier
            relative = self._latest_by_first_version.get(first.seq)
            self._latest_by_first_version[first.seq] = seq
            del self._untraced[seq]
        return relative

    async def _take_decision(self, entry: StoredEntry) -> str | None:
        """Where decisions are sealed, only a task's first sealed one counts. Returns why this one does not."""
        if is_persons_correction(entry):
            return None
        sealers = await self._sealers_at(entry.seq)
        if not sealers:
            return None
        # Review erases only entries that count, so the seals of an erased one were checked.
        if problem := entry.unreadable != "erased" and decision_problem(self._board_id, entry, sealers):
            return problem
        first = self._decisions.get(place_of(entry)) or await self._earlier_decision(entry)
        self._decisions[place_of(entry)] = first or entry.seq
        return f"it repeats the decision #{first}" if first else None

    async def _sealers_at(self, seq: int) -> dict[str, list[str]]:
        async for message in self._log.scan(self._subjects.charter, max(self._sealers) + 1):
            if isinstance(charter := await self._decode(message), Charter):
                self._sealers[message.seq] = charter.sealers
        return self._sealers[max(position for position in self._sealers if position < seq)]

    async def _earlier_decision(self, entry: StoredEntry) -> int | None:
        if self._starts_at_beginning or not entry.previous:
            return None
        whole = Fold(self._log, self._subjects, self._board_id, starts_at_beginning=True, decoder=self._decoder)
        async for message in self._log.scan(self._subjects.entry(topic=entry.topic, task=entry.task, key=entry.key), 1):
            if message.seq >= entry.seq or whole._decisions:
                break
            await whole.take(message)
        return whole._decisions.get(place_of(entry))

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

    async def _decode(self, message: Message) -> Record:
        """Decisions are the only entries whose content the fold reads."""
        if not self._decoder:
            return decode_record(message, self._subjects, self._board_id)
        record = await self._decoder.decode(message)
        if isinstance(record, StoredEntry) and record.topic == DECISIONS_TOPIC:
            return (await self._decoder.decrypt([record]))[0]
        return record
