from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ._entry import Draft, Run, place_of
from ._errors import BoardError
from ._intent import Intent
from ._job import Job, find_runs, is_taken, once_key, outputs_of
from ._json import stringify
from ._limits import OUTPUTS_MAX, SAW_MAX
from ._repair import as_repair
from ._subtasks import subtask_prefix
from ._waiting import each
from ._writer import Writer, until_uncontended

SUBTASKS_PER_BATCH = 499
"""A repair may withdraw each subtask of a batch and start another, and must still fit one batch."""


@dataclass(slots=True)
class Outputs:
    """What a handler wrote."""

    intents: list[Intent] = field(default_factory=list)
    overflow: list[Intent] = field(default_factory=list)
    """The first entries of the subtasks after the first `SUBTASKS_PER_BATCH`."""
    subtasks: int = 0


def subtask_of(agent: str, job: Job, number: int) -> str:
    """The name of a run's nth subtask, from 1. A rerun gives the same names, and so repairs the same subtasks."""
    if job.trigger.task is None:
        raise BoardError("bad_argument", f"#{job.trigger.seq} is board-wide, so it cannot have subtasks.")
    return f"{subtask_prefix(job.trigger.task, agent)}{job.origin}.{number}"


async def land(writer: Writer, job: Job, outputs: Outputs) -> bool:
    """Stores a run's outputs once. False if another replica's run on the same trigger landed first.

    Subtasks past the first batch land before the run, in batches that are each a run of their own on the same trigger,
    so a retry or a repair replaces them in the usual way.
    """
    connection, start = writer.connection, 0
    # An earlier run, or an attempt that crashed, may have left more batches than this one needs.
    had_many = job.trigger.task is not None and job.last and job.last.entries >= SUBTASKS_PER_BATCH
    while outputs.subtasks or had_many:
        batch = outputs.overflow[start : start + SUBTASKS_PER_BATCH]
        task = subtask_of(connection.session.identity, job, SUBTASKS_PER_BATCH + start + 1)
        runs = await find_runs(connection, task, job.origin)
        if not runs and not batch:
            break
        if await is_taken(connection, job):
            return False
        part = replace(job, trigger=replace(job.trigger, task=task), runs=runs, missed=set(), gathered=None)
        if await _has_landed(writer, part, batch) or await _land_batch(writer, part, batch):
            start += SUBTASKS_PER_BATCH
    return await _land_batch(writer, job, outputs.intents)


async def _has_landed(writer: Writer, job: Job, batch: Sequence[Intent]) -> bool:
    """Whether an earlier attempt stored this very batch."""
    if not job.last or job.last.cause != job.cause:
        return False
    stored = [(one.task, one.topic, stringify(one.body)) for one in await outputs_of(writer.connection, job.last)]
    return stored == [(one.task, (await writer.destination(one.topic)).name, stringify(one.body)) for one in batch]


async def _land_batch(writer: Writer, job: Job, intents: Sequence[Intent]) -> bool:
    # A run with nothing to say needs no proof, unless it must never happen again or review may have to repeat it.
    if not (intents or job.last or job.origin == 0 or job.missed or job.gathered):
        return True

    async def attempt() -> bool | None:
        planned = await as_repair(writer, job, job.last, intents) if job.last else intents
        if await writer.send(_as_run(job, await each(planned, writer.prepare))):
            return True
        return False if await is_taken(writer.connection, job) else None

    return await until_uncontended(attempt)


def _as_run(job: Job, drafts: Sequence[Draft]) -> list[Draft]:
    """Puts the once key on the first output that can take it, or else on a receipt, and that entry first."""
    trigger = job.trigger
    keys = [place_of(draft) for draft in drafts if draft.key is not None]
    if len(set(keys)) < len(keys):
        raise BoardError("bad_argument", "A handler wrote one key twice. Combine the two writes.")
    receipt = Draft(kind="receipt", topic="", task=trigger.task, relies_on=tuple(one.seq for one in job.inputs))
    guard = next((draft for draft in drafts if draft.key is None and draft.task == trigger.task), receipt)
    once = once_key(job.origin, job.last.generation + 1 if job.last else 0)
    ordered = [replace(guard, once=once), *(draft for draft in drafts if draft is not guard)]
    if len(ordered) > OUTPUTS_MAX + 1:
        raise BoardError("limit_exceeded", f"A rerun's outputs and withdrawals are over {OUTPUTS_MAX}. Split the work.")
    run = Run(trigger.seq, job.origin, job.cause, len(ordered))
    gathered = tuple(map(str, job.gathered.topics)) if job.gathered else ()
    first = replace(run, missed=tuple(sorted(job.missed)[-SAW_MAX:]), gathered=gathered)
    depth = max(one.depth for one in job.inputs) + 1
    return [replace(draft, run=run if at else first, depth=depth) for at, draft in enumerate(ordered)]
