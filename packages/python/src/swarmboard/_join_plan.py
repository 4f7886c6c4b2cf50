"""When an agent that runs once per task must run. Shared scenarios hold it to TypeScript's planner.

Replicas need agree on nothing but the board: the entry that makes the condition true starts the run, and the task's
first entry keeps the deadline by being delivered again.
"""

import bisect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias

from ._entry import Entry, StoredEntry
from ._records import WorkRuling

Condition: TypeAlias = Callable[[list[Entry]], bool]

_RECHECK_S_MIN = 0.2
_RECHECK_S_MAX = 30


@dataclass(frozen=True, slots=True)
class LastRun:
    trigger: int
    cause: int
    generation: int
    outputs: Sequence[Entry]
    """Needed only for a ruling, or for an entry after its trigger."""


@dataclass(frozen=True, slots=True)
class JoinDelivery:
    """A delivery, and what the agent has done on its task so far."""

    entry: StoredEntry
    """The entry that was delivered, or the one that the delivered ruling names."""
    origin: int
    ruling: WorkRuling | None
    last_run: LastRun | None


@dataclass(frozen=True, slots=True)
class JoinPlan:
    action: Literal["none", "wait", "run", "withdraw"]
    """To withdraw is to call no handler, and take back the last run's outputs."""
    inputs: list[Entry] = field(default_factory=list)
    timed_out: bool = False
    delay_s: float | None = None


class JoinEntries:
    """A task's entries on a join's topics. Adding or changing one costs little more when there are many."""

    def __init__(self, entries: Iterable[Entry], ignored_writer: str | None) -> None:
        self.by_seq: dict[int, Entry] = {}
        self.visible: list[Entry] = []
        """What the agent may be shown, in board order, tombstones and old versions included."""
        self.retracted: set[int] = set()
        self._versions: set[int] = set()
        self._ignored_writer = ignored_writer
        for entry in entries:
            self.put(entry)

    def put(self, entry: Entry) -> None:
        """Adds an entry, or gives a known one its new standing."""
        at = self._count_through(entry.seq - 1)
        old = 1 if self.is_visible(entry.seq) else 0
        self.by_seq[entry.seq] = entry
        self.visible[at : at + old] = [entry] if self.is_visible(entry.seq) else []
        is_version = entry.kind != "entry" or entry.superseded_by is not None
        (self._versions.add if is_version else self._versions.discard)(entry.seq)
        (self.retracted.add if entry.retractions else self.retracted.discard)(entry.seq)

    def is_visible(self, seq: int) -> bool:
        entry = self.by_seq.get(seq)
        return entry is not None and not entry.is_hidden and entry.writer != self._ignored_writer

    def inputs_at(self, position: float) -> list[Entry]:
        """The entries that stood at a position."""
        landed = self.visible[: self._count_through(position)]
        if not self._versions:
            return landed
        return [
            one for one in landed if one.kind == "entry" and (not one.superseded_by or one.superseded_by > position)
        ]

    def _count_through(self, position: float) -> int:
        return bisect.bisect_right(self.visible, position, key=lambda entry: entry.seq)


def is_join_open(delivery: JoinDelivery) -> bool:
    """False if the last run stands whatever the task holds now, so that the caller need not read the task."""
    last, ruling = delivery.last_run, delivery.ruling
    if not last:
        return True
    if ruling and ruling.action == "rerun" and delivery.origin <= last.trigger:
        return last.cause < ruling.since
    if delivery.entry.seq <= last.trigger:
        return False
    # A later input changes nothing, unless it can take the place of one that was retracted or corrected.
    return bool(last.outputs or last.generation) and all(output.standing == "tainted" for output in last.outputs)


def plan_join(
    when: Condition, deadline_s: float | None, delivery: JoinDelivery, entries: JoinEntries, now_s: float
) -> JoinPlan:
    """For a delivery that `is_join_open` lets through."""
    entry, ruling, last = delivery.entry, delivery.ruling, delivery.last_run

    def holds(inputs: list[Entry]) -> bool:
        return bool(inputs and when(inputs))

    now, then = entries.inputs_at(float("inf")), entries.inputs_at(entry.seq)
    # After a ruling, the order in which entries landed no longer says which one completes the task.
    is_out_of_order = bool(ruling or last or entries.retracted) or not entries.is_visible(entry.seq)
    if holds(now) if is_out_of_order else holds(then) and not holds(entries.inputs_at(entry.seq - 1)):
        return JoinPlan("run", now if holds(now) else then)

    if deadline_s is None or not now:
        # The condition held once and holds no longer. What is tainted is hidden already, and can be restored.
        if entries.visible and ruling and last and any(output.is_current for output in last.outputs):
            return JoinPlan("withdraw", entries.visible[-1:], timed_out=True)
        return JoinPlan("none")
    first = entries.visible[0]
    if not is_out_of_order and first.seq != entry.seq:
        return JoinPlan("none")
    waited_s = now_s - min(datetime.fromisoformat(one.stored_at).timestamp() for one in (first, entry))
    if waited_s >= deadline_s:
        return JoinPlan("run", now, timed_out=True)
    return JoinPlan("wait", delay_s=min(deadline_s - waited_s, max(_RECHECK_S_MIN, min(waited_s, _RECHECK_S_MAX))))
