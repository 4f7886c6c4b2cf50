from collections.abc import Sequence
from dataclasses import replace

from ._entry import Draft, Run, place_of
from ._errors import BoardError
from ._intent import Intent
from ._job import Job, is_taken, once_key
from ._limits import OUTPUTS_MAX
from ._repair import as_repair
from ._waiting import each
from ._writer import Writer, until_uncontended


async def land(writer: Writer, job: Job, intents: Sequence[Intent]) -> bool:
    """Stores a run's outputs once, all or none. False if another replica's run on the same trigger landed first."""
    # A run with nothing to say needs no proof, unless it replaces one.
    if not intents and not job.last:
        return True

    async def attempt() -> bool | None:
        planned = await as_repair(writer, job, job.last, intents) if job.last else intents
        if await writer.send(_as_run(job, await each(planned, writer.prepare))):
            return True
        return False if await is_taken(writer.reader, job) else None

    return await until_uncontended(attempt)


def _as_run(job: Job, drafts: Sequence[Draft]) -> list[Draft]:
    """Puts the once key on the first output that can take it, or else on a receipt, and that entry first."""
    trigger = job.trigger
    keys = [place_of(draft) for draft in drafts if draft.key is not None]
    if len(set(keys)) < len(keys):
        raise BoardError("bad_argument", "A handler wrote one key twice. Combine the two writes.")
    receipt = Draft(kind="receipt", topic="", task=trigger.task, relies_on=(trigger.seq,))
    guard = next((draft for draft in drafts if draft.key is None and draft.task == trigger.task), receipt)
    once = once_key(job.origin, job.last.generation + 1 if job.last else 0)
    ordered = [replace(guard, once=once), *(draft for draft in drafts if draft is not guard)]
    if len(ordered) > OUTPUTS_MAX + 1:
        raise BoardError("limit_exceeded", f"A rerun's outputs and withdrawals are over {OUTPUTS_MAX}. Split the work.")
    run = Run(trigger.seq, job.origin, job.cause, len(ordered))
    return [replace(draft, run=run, depth=trigger.depth + 1) for draft in ordered]
