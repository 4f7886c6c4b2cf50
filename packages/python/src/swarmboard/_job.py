"""Decides whether a delivery calls for a run of the handler.

A run's first entry takes a once key that the broker lets only one write have. The first run on a trigger takes
`<origin>` and its nth repair `<origin>-<n>`, so runs form a chain with no forks.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from ._connection import Connection
from ._entry import Entry, StoredEntry, corrected_seq
from ._limits import OUTPUTS_MAX
from ._logging import Detail
from ._queue import Delivery
from ._records import Message, WorkRuling
from ._session import log
from ._subtasks import Subtask
from ._waiting import each

# How many later entries of a trigger's topic and task are searched for its correction.
_LOOKAHEAD_MAX = 32


@dataclass(frozen=True, slots=True)
class PastRun:
    seq: int
    """Its first entry."""
    generation: int
    trigger: int
    cause: int
    entries: int
    stored_at: str


@dataclass(frozen=True, slots=True)
class Gathered:
    """What an agent with `gather` found in its task's subtasks."""

    topics: Sequence[str]
    inputs: list[Entry]
    """The entries that stand on those topics."""
    subtasks: list[Subtask]
    entries: list[Entry]
    """Every entry of the subtasks, whatever its topic and standing."""


@dataclass(frozen=True, slots=True)
class Job:
    trigger: Entry
    origin: int
    cause: int
    runs: tuple[PastRun, ...]
    """The earlier runs on this trigger, oldest first."""
    inputs: list[Entry]
    """What every output relies on."""
    withdraws: bool = False
    """Nothing is left to run on: call no handler, and withdraw the last run's outputs."""
    timed_out: bool = False
    missed: set[int] = field(default_factory=set)
    """Held entries that the run goes without."""
    gathered: Gathered | None = None
    seen: set[int] = field(default_factory=set)
    """The entries whose content the handler has asked for and been given."""

    @property
    def entries_read(self) -> set[int]:
        """Those that an error of the run may quote."""
        given = [self.trigger, *self.inputs, *(self.gathered.inputs if self.gathered else [])]
        return self.seen | {entry.seq for entry in given if not entry.unreadable}

    @property
    def last(self) -> PastRun | None:
        """The run that this one replaces."""
        return self.runs[-1] if self.runs else None

    def wrote_earlier(self, seq: int) -> bool:
        return any(run.seq <= seq < run.seq + run.entries for run in self.runs)


def once_key(origin: int, generation: int) -> str:
    return f"{origin}-{generation}" if generation else f"{origin}"


async def find_runs(connection: Connection, task: str | None, origin: int) -> tuple[PastRun, ...]:
    """This agent's runs on a trigger, oldest first, as the leader has them."""
    session, runs = connection.session, []
    for generation in itertools.count():
        once = once_key(origin, generation)
        message = await connection.log.last(session.subjects.entry(writer=session.identity, task=task, once=once))
        if not message:
            break
        record = connection.decode(message)
        run = record.run if isinstance(record, StoredEntry) else None
        # Junk under the key still uses it up.
        # The count is its writer's word, and no run is longer than one batch.
        cause, entries = (run.cause, min(run.entries, OUTPUTS_MAX + 1)) if run else (0, 0)
        runs.append(PastRun(message.seq, generation, run.trigger if run else origin, cause, entries, message.stored_at))
    return tuple(runs)


async def outputs_of(connection: Connection, run: PastRun) -> list[Entry]:
    """With their standing now."""
    entries = await each(range(run.seq, run.seq + run.entries), connection.get)
    return [one for one in entries if one and one.kind == "entry" and one.writer == connection.session.identity]


async def is_taken(connection: Connection, job: Job) -> bool:
    """Whether a run has landed in this job's place."""
    return await find_runs(connection, job.trigger.task, job.origin) != job.runs


async def triage(
    connection: Connection, delivery: Delivery, entry: StoredEntry, ruling: WorkRuling | None
) -> Job | None:
    """`entry` is what was delivered, or what the delivered ruling names."""
    if not ruling and not corrected_seq(entry):
        return await _triage_fresh(connection, delivery, entry)
    origin = await connection.origin(entry)
    current = await connection.current_form(origin)
    runs = await find_runs(connection, entry.task, origin.seq)
    last = runs[-1] if runs else None
    # Repair waits for review's ruling, which is where its rate is limited.
    is_due = (
        (not last or last.cause < ruling.since) if ruling else not last and not connection.rulings.landed_held(entry)
    )
    if not is_due or not current or current.unreadable or (current.kind == "tombstone" and not last):
        return None
    return Job(
        current, origin.seq, max(delivery.message.seq, current.seq), runs, [current], current.kind == "tombstone"
    )


async def _triage_fresh(connection: Connection, delivery: Delivery, entry: StoredEntry) -> Job | None:
    is_repeat = delivery.count > 1
    if entry.kind != "entry" or (is_repeat and await find_runs(connection, entry.task, entry.seq)):
        return None
    later = await _look_ahead(connection, entry) if is_repeat or delivery.backlog > 0 else []
    entries, skipped = await connection.resolve([delivery.message, *later])
    if skipped and skipped[0].seq == entry.seq:
        log.warning("skipped #%d (%s): %s", entry.seq, skipped[0].code, Detail(skipped[0].reason))
        return None
    trigger = entries[0]
    # A held entry comes again as a release, and a hidden one as a rerun if it is restored.
    if connection.rulings.landed_held(trigger) or trigger.is_hidden or trigger.unreadable:
        return None
    # A correction that the search misses is no loss: review has this run repaired.
    if any(other.seq == trigger.superseded_by and corrected_seq(other) for other in entries):
        return None
    return Job(trigger, entry.seq, entry.seq, (), [trigger])


async def _look_ahead(connection: Connection, entry: StoredEntry) -> list[Message]:
    pattern = connection.versions_pattern(entry)
    _, total = await connection.log.peek(pattern, entry.seq, 1)
    return (await connection.log.peek(pattern, entry.seq + 1, min(total - 1, _LOOKAHEAD_MAX)))[0] if total > 1 else []
