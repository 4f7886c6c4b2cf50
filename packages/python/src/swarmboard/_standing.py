from ._entry import Entry, Standing, StoredEntry, corrected_seq, dependencies_of, is_repair, without_content
from ._lineage import Lineage
from ._rulings import Rulings


class Standings:
    """Derives standing at one moment; make a new one after either input changes.

    Through `rulings.through` the rulings' own lists are complete. After it, trouble is followed along parents, so
    the lineage must hold those entries' ancestors that are after it too.
    """

    def __init__(self, lineage: Lineage, rulings: Rulings) -> None:
        self._lineage = lineage
        self._rulings = rulings
        self._roots_by_seq: dict[int, set[int]] = {}
        self._replacements: dict[int, int | None] = {}

    def entry(self, stored: StoredEntry) -> Entry:
        """An encrypted entry must have been through `Decoder.decrypt`."""
        rulings = self._rulings
        if stored.seq in rulings.erased:
            stored = without_content(stored, "erased")
        roots = sorted(self._with_self(stored.seq))
        retractions = tuple(seq for seq in roots if rulings.is_retracted(seq))
        flags = tuple(seq for seq in roots if not rulings.is_retracted(seq))
        # A repair counts even while hidden: what it replaced was made from inputs that were wrong.
        replacements = (self._replacement(stored.seq), self._lineage.repair_of(stored.seq))
        superseded_by = min(filter(None, replacements), default=None)
        standing: Standing = "flagged" if flags else "live"
        if retractions:
            standing = "retracted" if rulings.is_retracted(stored.seq) else "tainted"
        elif rulings.is_held(stored):
            standing = "held"
        elif superseded_by is not None:
            standing = "superseded"
        stands = stored.kind == "entry" and standing in ("live", "flagged")
        rivals = rulings.disputed_by.get(stored.seq, ()) if stands else ()
        return Entry(
            **vars(stored),
            standing=standing,
            retractions=retractions,
            flags=flags,
            exposed_to=self._exposure(stored),
            superseded_by=superseded_by,
            disputed=tuple(sorted(seq for seq in rivals if not self._is_retracted_or_tainted(seq))),
            outdated=tuple(seq for seq in flags if seq in rulings.roots and rulings.roots[seq].is_outdated),
        )

    def current_form(self, entry: StoredEntry) -> StoredEntry | None:
        """The latest form of an entry that may be shown. A repair is never undone."""
        for form in reversed(self._lineage.forms(entry)):
            if not self._is_hidden(form):
                return form
            if is_repair(form):
                break
        return None

    def _is_hidden(self, entry: StoredEntry) -> bool:
        return self._rulings.is_held(entry) or self._is_retracted_or_tainted(entry.seq)

    def _is_retracted_or_tainted(self, seq: int) -> bool:
        return any(map(self._rulings.is_retracted, self._with_self(seq)))

    def _roots(self, seq: int) -> set[int]:
        """The flagged and retracted entries that `seq` relies on, at any depth."""
        rulings, known = self._rulings, self._roots_by_seq
        if seq <= rulings.through or not rulings.roots:
            return rulings.reached_by.get(seq, set())
        # An explicit stack: a key's versions can rely on one another a million deep.
        stack = [seq]
        while stack:
            top = stack[-1]
            entry = None if top in known else self._lineage.entries.get(top)
            parents = dependencies_of(entry) if entry and entry.kind != "receipt" else []
            if unknown := [parent for parent in parents if parent > rulings.through and parent not in known]:
                stack += unknown
                continue
            stack.pop()
            if top not in known:
                corrected = corrected_seq(entry) if entry else None
                inherited = {root for parent in parents for root in self._with_self(parent) if root != corrected}
                known[top] = inherited | rulings.reached_by.get(top, set())
        return known[seq]

    def _with_self(self, seq: int) -> set[int]:
        return self._roots(seq) | {seq} if seq in self._rulings.roots else self._roots(seq)

    def _exposure(self, entry: StoredEntry) -> tuple[int, ...]:
        rulings = self._rulings
        if not rulings.roots:
            return ()
        saw = entry.saw if entry.seq > rulings.through else ()
        seen = rulings.exposed_by.get(entry.seq, set()).union(*map(self._with_self, saw)) - self._roots(entry.seq)
        return tuple(sorted(root for root in seen if rulings.is_retracted(root) and root != corrected_seq(entry)))

    def _replacement(self, seq: int) -> int | None:
        """The first later version that counts. A hidden one does not, so retracting it brings back the last."""
        passed: list[int] = []
        while seq not in self._replacements:
            later = self._lineage.successor(seq)
            if later and self._is_hidden(later):
                passed.append(seq)
                seq = later.seq
            else:
                self._replacements[seq] = later.seq if later else None
        self._replacements.update(dict.fromkeys(passed, self._replacements[seq]))
        return self._replacements[seq]
