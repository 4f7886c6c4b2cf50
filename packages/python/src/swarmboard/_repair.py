import json
from collections.abc import Sequence
from dataclasses import replace

from ._connection import Connection
from ._entry import Entry, check_body, dependencies_of, place_of
from ._errors import PermanentFailure
from ._intent import Intent
from ._job import Job, PastRun, outputs_of
from ._writer import Writer, changed


async def as_repair(writer: Writer, job: Job, last: PastRun, intents: Sequence[Intent]) -> list[Intent]:
    """Each new output supersedes the last run's output in the same place: the same key, or the same turn on a topic.

    Old outputs left over are withdrawn. One that was updated since is left alone.
    """
    connection = writer.connection
    unmatched = [old for old in await outputs_of(connection, last) if await connection.is_repairable(old)]
    planned = []
    for given in intents:
        topic = (await writer.destination(given.topic)).name
        place = (topic, given.task, given.key)
        old = next((old for old in unmatched if place_of(old) == place and given.supersedes is None), None)
        if old:
            unmatched.remove(old)
        if intent := await _without_own_effect(connection, job, topic, given, old):
            planned.append(replace(intent, supersedes=old.seq, reason="repair") if old else intent)
    return planned + [
        Intent(topic=old.topic, kind="tombstone", supersedes=old.seq, reason="repair", cites=tuple(job.inputs))
        for old in unmatched
    ]


async def built_on_earlier_runs(connection: Connection, job: Job) -> set[int]:
    """A rerun that relied on any of these would have them rerun in turn, without end."""
    built: set[int] = set()
    if job.runs:
        for entry in (await connection.read({"task": job.trigger.task, "start": job.runs[0].seq})).entries:
            if job.wrote_earlier(entry.seq) or not built.isdisjoint(dependencies_of(entry)):
                built.add(entry.seq)
    return built


async def count_retries(connection: Connection, job: Job) -> int:
    """How many runs in a row, just before this one, wrote something that is flagged itself, and not as out of date."""
    for retries, run in enumerate(reversed(job.runs)):
        if not any(one.seq in one.flags and one.seq not in one.outdated for one in await outputs_of(connection, run)):
            return retries
    return len(job.runs)


async def _without_own_effect(
    connection: Connection, job: Job, topic: str, intent: Intent, old: Entry | None
) -> Intent | None:
    """What an earlier run added to a key's value must not be added again. None if there is nothing to write."""
    if not intent.change or intent.key is None:
        return intent
    task = intent.task if isinstance(intent.task, str) else None
    versions = (await connection.read({"topics": topic, "task": task, "key": intent.key})).entries
    by_seq = {version.seq: version for version in versions}

    def base_of(version: Entry) -> Entry | None:
        return next((by_seq[seq] for seq in reversed(dependencies_of(version)) if seq in by_seq), None)

    replaced = old if old and not old.is_hidden else None
    own = replaced or next((version for version in reversed(versions) if version.is_current), None)
    while own and not job.wrote_earlier(own.seq):
        own = base_of(own)
    if not own:
        return intent
    base = base_of(own)
    body = await changed(intent, base)
    if replaced:
        return replace(intent, change=None, body=body, cites=(*intent.cites, base) if base else intent.cites)
    # As text, because True == 1.
    if json.dumps(check_body(body), sort_keys=True) == json.dumps(own.body, sort_keys=True):
        return None
    advice = f"Retract #{own.seq}, then retry."
    raise PermanentFailure("built_on", f"Its update #{own.seq} is wrong now, and later versions rest on it. {advice}")
