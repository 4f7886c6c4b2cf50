import math
from dataclasses import dataclass, field
from itertools import permutations

from ._charter import Charter
from ._entry import StoredEntry
from ._records import Progress, Record, StandingRuling, Target


@dataclass(slots=True)
class Root:
    """An entry that is flagged or retracted itself, rather than through what it relies on."""

    is_retracted: bool
    is_outdated: bool = False
    listed: list[Target] = field(default_factory=list)


class Rulings:
    """The fold of a board's charters and standing rulings, applied in order."""

    def __init__(self, start: int = 1) -> None:
        # The first position folded. Standing derived from these rulings holds for entries from here on.
        self.start = start
        self.position = 0
        # Entries through this position are listed by every root that reaches them.
        self.through = 0
        self.roots: dict[int, Root] = {}
        self.reached_by: dict[int, set[int]] = {}
        self.exposed_by: dict[int, set[int]] = {}
        self.disputed_by: dict[int, set[int]] = {}
        self.charters: list[tuple[int, Charter]] = []
        self.last_ruling = 0
        self.erased: set[int] = set()
        # The position of the charter that made the board erasable.
        self.erasable_from = math.inf
        self._released: set[int] = set()
        self._cleared: set[int] = set()

    def apply(self, seq: int, record: Record) -> None:
        if seq <= self.position:
            return
        self.position = seq
        self.add_charter(seq, record)
        if isinstance(record, StandingRuling):
            self.last_ruling = seq
            self.through = record.through or self.through
            if record.action in ("dispute", "settle"):
                self._rule_on_pair(record)
            else:
                for target in record.targets:
                    self._rule(record, target)

    def add_charter(self, seq: int, record: Record) -> None:
        """Takes a charter ahead of the rulings before it. Ignores any other record, and a charter that it has."""
        if isinstance(record, Charter) and seq > self.last_charter:
            self.charters.append((seq, record))
            if record.is_erasable:
                self.erasable_from = min(self.erasable_from, seq)

    @property
    def is_erasable(self) -> bool:
        return self.erasable_from < math.inf

    @property
    def last_charter(self) -> int:
        return self.charters[-1][0] if self.charters else 0

    def starting_at(self, start: int) -> "Rulings":
        """An empty fold with the same charters, for the rulings from `start` on."""
        part = Rulings(start)
        part.charters += self.charters
        part.erasable_from = self.erasable_from
        return part

    def advance(self, progress: Progress | None) -> None:
        """Takes review's word that nothing through a later position needed a ruling."""
        if progress and progress.ruling == self.last_ruling:
            self.through = max(self.through, progress.through)

    def charter_at(self, seq: int) -> Charter | None:
        """The charter that was in force when `seq` landed."""
        return next((charter for at, charter in reversed(self.charters) if at < seq), None)

    def landed_held(self, entry: StoredEntry) -> bool:
        """Whether it landed on a held topic, released since or not. A tombstone says nothing, so it is never held."""
        charter = self.charter_at(entry.seq)
        topic = charter.topics.get(entry.topic) if charter else None
        return entry.kind == "entry" and topic is not None and topic.held

    def is_held(self, entry: StoredEntry) -> bool:
        return self.landed_held(entry) and entry.seq not in self._released

    def is_retracted(self, seq: int) -> bool:
        return seq in self.roots and self.roots[seq].is_retracted

    def _rule_on_pair(self, ruling: StandingRuling) -> None:
        change = set.add if ruling.action == "dispute" else set.discard
        for one, other in permutations(ruling.targets[:2], 2):
            change(self.disputed_by.setdefault(one.seq, set()), other.seq)

    def _rule(self, ruling: StandingRuling, target: Target) -> None:
        if ruling.by == "spread":
            # A spread repeats its root's action and `outdated`: all that is needed of a ruling from before the start.
            if target.seq < self.start and target.seq not in self._cleared and ruling.action in ("flag", "retract"):
                self.roots.setdefault(target.seq, Root(ruling.action == "retract", ruling.outdated))
            self._list(target)
        elif target.seq in self.erased:
            if ruling.action == "retract":
                self._list(target)
        elif ruling.action == "release":
            self._released.add(target.seq)
        else:
            self._clear(target.seq)
            if target.seq < self.start:
                self._cleared.add(target.seq)
            if ruling.action in ("flag", "retract"):
                self.roots[target.seq] = Root(ruling.action == "retract", ruling.outdated)
                self._list(target)
            if ruling.action == "retract" and ruling.erase:
                self.erased.add(target.seq)

    def _list(self, target: Target) -> None:
        if target.seq not in self.roots:
            return
        self.roots[target.seq].listed.append(target)
        for index, seqs in ((self.reached_by, target.reach), (self.exposed_by, target.exposed)):
            for seq in seqs:
                index.setdefault(seq, set()).add(target.seq)

    def _clear(self, root: int) -> None:
        for target in self.roots.pop(root, Root(False)).listed:
            for index, seqs in ((self.reached_by, target.reach), (self.exposed_by, target.exposed)):
                for seq in seqs:
                    index[seq].discard(root)
