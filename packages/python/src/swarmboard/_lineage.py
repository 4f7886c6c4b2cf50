from ._entry import Place, StoredEntry, corrected_seq, is_repair, place_of
from ._errors import quoted
from ._names import OPERATOR, REVIEW

_QUESTIONS_TOPIC = "consensus/questions"


class Lineage:
    """Entries and the links between them: the part of a board that a read needs."""

    def __init__(self) -> None:
        self.entries: dict[int, StoredEntry] = {}
        # Versions form a line: a second replacement of one entry follows the first.
        self._next: dict[int, int] = {}
        self._repairs: dict[int, int] = {}
        self._last_of_key: dict[Place, int] = {}

    def add(self, entry: StoredEntry, relative: int | None = None) -> None:
        """Adds the next admitted entry. `relative` is an earlier version, if the one that it names is not here."""
        self.entries[entry.seq] = entry
        if entry.supersedes and is_repair(entry):
            self._repairs.setdefault(entry.supersedes.seq, entry.seq)
        before = relative or (entry.supersedes.seq if entry.supersedes else None)
        if entry.key is not None:
            before = self._last_of_key.get(place_of(entry), before)
            self._last_of_key[place_of(entry)] = entry.seq
        if before is None:
            return
        while before in self._next:
            before = self._next[before]
        self._next[before] = entry.seq

    def successor(self, seq: int) -> StoredEntry | None:
        """The version after this one, whatever its standing."""
        return self.entries.get(self._next.get(seq, 0))

    def repair_of(self, seq: int) -> int | None:
        """The rerun's output that replaced this one."""
        return self._repairs.get(seq)

    def forms(self, entry: StoredEntry) -> list[StoredEntry]:
        """An entry's first form and then its corrections and repairs, oldest first. An update starts anew."""
        while earlier := self.entries.get(corrected_seq(entry) or 0):
            entry = earlier
        forms = {entry.seq: entry}
        while later := self.successor(entry.seq):
            if corrected_seq(later) in forms:
                forms[later.seq] = later
            entry = later
        return list(forms.values())


def admission_problem(
    entry: StoredEntry, follows_previous: bool, superseded: StoredEntry | None
) -> tuple[str, str] | None:
    """A code and a reason, or None if the entry counts."""
    if entry.key is not None and not follows_previous:
        return "stale_version", f"it was written over version {entry.previous} of its key, which was not the last"
    is_question = entry.topic == _QUESTIONS_TOPIC and entry.key is None and not entry.supersedes
    if entry.writer == REVIEW and not (is_question or (entry.supersedes and entry.supersedes.reason == "correction")):
        return "unauthorised_supersession", "the review service writes only corrections, and questions to the members"
    # A repair outlasts its own retraction, so it may replace only its writer's own output.
    if is_repair(entry) and not (entry.run and superseded and superseded.writer == entry.writer):
        return "unauthorised_supersession", "only a run of the same writer repairs an entry"
    if entry.supersedes and (
        problem := supersession_problem(place_of(entry), entry.writer, entry.supersedes.seq, superseded)
    ):
        return "unauthorised_supersession", problem
    return None


def supersession_problem(place: Place, writer: str, seq: int, target: StoredEntry | None) -> str | None:
    """A key belongs to all of its topic's writers. An entry without one is its writer's, or a person's, to replace."""
    if not target or target.kind == "receipt":
        return f"#{seq} is not an entry"
    if place_of(target) != place:
        return f"#{seq} has another topic, task or key"
    if target.key is None and writer not in (target.writer, OPERATOR, REVIEW):
        return f"#{seq} was written by {quoted(target.writer)}, and only its writer or a person may replace it"
    return None
