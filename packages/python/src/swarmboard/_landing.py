from collections.abc import Sequence
from dataclasses import replace

from ._entry import Draft, Entry, Run
from ._errors import BoardError
from ._intent import Intent
from ._job import Job, LastRun, is_taken, once_key
from ._limits import OUTPUTS_MAX
from ._reader import Reader
from ._waiting import each
from ._writer import Writer, changed, until_uncontended


async def land(writer: Writer, job: Job, intents: Sequence[Intent]) -> bool:
    """Stores a run's outputs once, all or none. False if another replica's run on the same trigger landed first."""
    # A run with nothing to say needs no proof, unless it replaces one.
    if not intents and not job.last:
        return True

    async def attempt() -> bool | None:
        planned = await _as_repair(writer, job, job.last, intents) if job.last else intents
        if await writer.send(_as_run(job, await each(planned, writer.prepare))):
            return True
        return False if await is_taken(writer.reader, job) else None

    return await until_uncontended(attempt)


def _as_run(job: Job, drafts: Sequence[Draft]) -> list[Draft]:
    """Puts the once key on the first output that can take it, or else on a receipt, and that entry first."""
    trigger = job.trigger
    keys = [draft.place for draft in drafts if draft.key is not None]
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


async def _as_repair(writer: Writer, job: Job, last: LastRun, intents: Sequence[Intent]) -> list[Intent]:
    """Each new output supersedes the last run's output in the same place: the same key, or the same turn on a topic.

    Old outputs left over are withdrawn. One that was replaced since, as by a person, is left alone.
    """
    reader = writer.reader
    outputs = await each(range(last.seq, last.seq + min(last.entries, OUTPUTS_MAX + 1)), reader.get)
    own = [old for old in outputs if old and old.kind == "entry" and old.writer == reader.session.identity]
    unmatched = [old for old in own if old.superseded_by is None]
    planned = []
    for intent in intents:
        place = ((await writer.destination(intent.topic)).name, intent.task, intent.key)
        old = next((old for old in unmatched if old.place == place and intent.supersedes is None), None)
        if old:
            unmatched.remove(old)
            intent = replace(await _without_own_effect(reader, intent, old), supersedes=old.seq, reason="repair")
        planned.append(intent)
    return planned + [
        Intent(topic=old.topic, kind="tombstone", supersedes=old.seq, reason="repair", cites=(job.trigger,))
        for old in unmatched
    ]


async def _without_own_effect(reader: Reader, intent: Intent, old: Entry) -> Intent:
    """A repaired `update` starts from the value that the first run started from, or a counter would count twice."""
    if not intent.change or not old.is_current:
        return intent
    earlier = (await reader.origin(old)).supersedes
    found = await reader.get(earlier.seq) if earlier else None
    before = found if found and not found.is_hidden else None
    cites = (*intent.cites, before) if before else intent.cites
    return replace(intent, change=None, body=await changed(intent.change, before), cites=cites)
