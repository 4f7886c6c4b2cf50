import asyncio
import inspect
import itertools
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from . import _tracing
from ._charter import TopicCharter
from ._claims import missing_claim
from ._connection import Connection
from ._entry import Draft, Entry, StoredEntry, Supersession
from ._entry_bound import encrypt_for
from ._envelope import pack, sha256, sign_record
from ._errors import BoardError, quoted
from ._intent import EntryRef, Intent, seq_of
from ._json import Json
from ._lineage import supersession_problem
from ._logging import Detail
from ._names import ANY
from ._publish import Outgoing, publish
from ._reader import Head
from ._send_entries import send_entries
from ._session import log
from ._waiting import backoff_s, each

Value = TypeVar("Value")

_CONTENTION_S_MAX = 60
# So that a caller who passes rendered prompts as templates cannot fill the stream that parked triggers need too.
_TEMPLATES_MAX = 256
_TEMPLATE_LENGTH_MAX = 65_536


@dataclass(frozen=True, slots=True)
class Written:
    seq: int
    topic: str
    """On a sequential topic, the topic of its submissions."""
    task: str | None


class ConflictError(BoardError):
    """A write to a key that has moved on. Nothing was stored."""

    def __init__(self, key: str, expected: int, head: Head) -> None:
        advice = "Read it again and retry, or use update()."
        super().__init__("conflict", f"The key {quoted(key)} is at version {head.version}, not {expected}. {advice}")
        self.head = head
        # What pickle and copy call the constructor with.
        self.args = (key, expected, head)


class Writer:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._templates: set[str] = set()
        self._erased_count = 0

    async def write(self, intent: Intent) -> Written:
        """Returns once the entry is on disk. A key that moves meanwhile is read again, unless `expect` forbids it."""

        async def attempt() -> Written | None:
            draft = await self.prepare(intent)
            seq = await self.send([draft])
            return Written(seq, draft.topic, draft.task) if seq else None

        return await until_uncontended(attempt)

    async def prepare(self, intent: Intent) -> Draft:
        """Checks a write against the charter and the board as they are now."""
        identity = self.connection.session.identity
        declared = await self.destination(intent.topic)
        target = None if intent.supersedes is None else await self._find(intent.supersedes)
        cited = await each(intent.cites, self._cite)
        key = target.key if target and intent.key is None else intent.key
        _require_fit(declared, intent, key)
        task = intent.task
        follows = await self.connection.stored(cited[0]) if cited and task is ANY and not (key or target) else target
        if task is ANY and (target or key is not None):
            task = target.task if target else None
        elif task is ANY:
            task = (follows.task if follows else None) or secrets.token_hex(8)
        trace = intent.trace or (_tracing.carried_by(follows) if follows else {})
        is_overridden = target and intent.reason == "repair" and await self.connection.is_repairable(target)
        replaced_by = target.superseded_by if target and not is_overridden else None
        body, replaced, previous = intent.body, target, None
        if key is not None:
            head = await self.connection.head(declared.name, task, key)
            is_blind = intent.expect is None and not intent.change and not target
            expect = 0 if is_blind and declared.contention == "optimistic" else intent.expect
            if expect is not None and expect != head.version:
                raise ConflictError(key, expect, head)
            if target and replaced_by:
                raise ConflictError(key, target.seq, head)
            if intent.change and not self.connection.charter.may_read(identity, declared.name):
                denial = f"{quoted(identity)} may not read {quoted(declared.name)}, so it cannot update a key there."
                raise BoardError("write_denied", f'{denial} Add it to the topic\'s "readers", or write the key.')
            if intent.change:
                body = await changed(intent, head.entry)
                cited += [head.entry.seq] if head.entry else []
            replaced, previous = target or head.entry, head.version
        if target:
            problem = supersession_problem((declared.name, task, key), identity, target.seq, target)
            if problem or replaced_by:
                problem = problem or f"#{replaced_by} has replaced it already. Supersede that one"
                raise BoardError("bad_supersession", f"Cannot supersede #{target.seq}: {problem}.")
        if intent.kind == "entry" and (
            warning := missing_claim(body, self.connection.charter.topics.get(intent.topic))
        ):
            log.warning("an entry has no claim: %s", Detail(warning))
        agent = self.connection.charter.agents.get(identity)
        return Draft(
            kind=intent.kind,
            topic=declared.name,
            task=task,
            key=key,
            body=body,
            provenance=replace(
                intent.provenance,
                agent_version=agent.version if agent else None,
                traceparent=trace.get("traceparent"),
                tracestate=trace.get("tracestate"),
            ),
            relies_on=tuple(sorted(set(cited))),
            saw=tuple(sorted(set(intent.saw) - set(cited))),
            supersedes=Supersession(replaced.seq, intent.reason or "update") if replaced else None,
            position=intent.position,
            previous=previous,
        )

    async def send(self, drafts: Sequence[Draft]) -> int:
        """All or none. 0 means that a key had moved or the once key was taken."""
        uses = {call.template: at for at, draft in enumerate(drafts) for call in draft.provenance.model_calls}
        templates = {template: at for template, at in uses.items() if template}
        if not self.connection.rulings.is_erasable:
            for template in templates:
                await self._keep(template, ())
        seq = await send_entries(self.connection, drafts)
        # On an erasable board a template is bound to an entry that names it, so it waits for that to land.
        for template, at in templates.items() if seq and self.connection.rulings.is_erasable else ():
            await self._keep(template, (seq + at, *drafts[at].relies_on, *drafts[at].saw))
        return seq

    async def put_state(self, subject: str, kind: str, content: Json) -> None:
        session = self.connection.session
        route = session.subjects.encrypted(subject) if self.connection.rulings.is_erasable else subject
        await publish(self.connection.state, [Outgoing(route, sign_record(session.signing(), kind, pack(content)))])

    async def destination(self, topic: str) -> TopicCharter:
        """Where this identity's writes to a topic go. The broker enforces the same rule; this gives the reason."""
        identity = self.connection.session.identity
        for is_fresh in (False, True):
            if is_fresh:
                await self.connection.sync_charters()
            declared = await self.connection.declared(topic)
            for place in (declared, self.connection.charter.topics.get(declared.submissions or "")):
                if place and identity in place.writers:
                    return place
        is_owned = declared.contention == "owned"
        advice = f"It is owned by {quoted(declared.writers[0])}." if is_owned else 'Add it to "writes" in swarm.yaml.'
        raise BoardError("write_denied", f"{quoted(identity)} may not write {quoted(topic)}. {advice}")

    async def _keep(self, template: str, entries: Sequence[int]) -> None:
        session, digest, erased = self.connection.session, sha256(template), self.connection.rulings.erased
        # An erasure may have taken a template with it, so each is stored again when it is next used.
        if len(erased) != self._erased_count:
            self._templates, self._erased_count = set(), len(erased)
        if digest in self._templates or len(self._templates) >= _TEMPLATES_MAX or len(template) > _TEMPLATE_LENGTH_MAX:
            return
        try:
            encrypted = await encrypt_for(self.connection, entries, template)
            if not encrypted:
                await self.put_state(session.subjects.template(session.identity, digest), "template", template)
            elif encrypted["data"]:
                # The hash itself would confirm a guess at the text.
                name = sha256(session.signing().key.sign(f"swarmboard template\n{digest}".encode()))
                subject = session.subjects.template(session.identity, name)
                await self.put_state(subject, "encrypted template", encrypted | {"start": digest[:2]})
            else:
                return
            self._templates.add(digest)
        except BoardError as error:
            # An answer that has been paid for is not lost over this. The next write stores the template.
            log.warning("the template was not stored: %s", error)

    async def _find(self, seq: int) -> Entry:
        entry = await self.connection.get(seq)
        if not entry:
            raise _unknown_entry(seq, "supersede")
        return entry

    async def _cite(self, ref: EntryRef) -> int:
        """What came from the board is taken on trust; a bare number is looked up."""
        seq = seq_of(ref)
        if not isinstance(ref, StoredEntry | Written) and not await self.connection.link(seq):
            raise _unknown_entry(seq, "cite")
        return seq


async def changed(intent: Intent, current: Entry | None) -> Json:
    assert intent.change
    if current and intent.on_read:
        intent.on_read(current.seq)
    body = intent.change(current.body if current else None)
    body = await body if inspect.isawaitable(body) else body
    if body is None:
        raise BoardError("bad_body", '"change" returned None. Return the next body, even if it is changed in place.')
    return body


async def until_uncontended(attempt: Callable[[], Awaitable[Value | None]]) -> Value:
    """Repeats an attempt that lost a race for a key, and so returned None, for up to a minute."""
    deadline = time.monotonic() + _CONTENTION_S_MAX
    for count in itertools.count(1):
        if (value := await attempt()) is not None:
            return value
        if time.monotonic() > deadline:
            break
        await asyncio.sleep(backoff_s(count, 0.002, 0.2))
    advice = "Nothing was stored. Split the key, or make its topic sequential."
    raise BoardError("timeout", f"Other writers kept winning a key for {_CONTENTION_S_MAX} s. {advice}")


def _unknown_entry(seq: int, verb: str) -> BoardError:
    advice = '"swarmboard read" lists them.'
    return BoardError("unknown_entry", f"Cannot {verb} #{seq}: the board has no such entry. {advice}")


def _require_fit(declared: TopicCharter, intent: Intent, key: str | None) -> None:
    if key is None and declared.contention == "optimistic":
        raise BoardError("bad_argument", f"{quoted(declared.name)} is optimistic: give each write a key.")
    if key is None and intent.expect is not None:
        raise BoardError("bad_argument", '"expect" is the version of a key: give the key too.')
    if key is None and intent.reason and intent.supersedes is None:
        raise BoardError("bad_argument", 'A reason needs "supersedes" or a key.')
    if intent.change and declared.held:
        problem = f"{quoted(declared.name)} is held, so update() would miss versions. Write the key."
        raise BoardError("bad_argument", problem)
