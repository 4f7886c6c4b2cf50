import secrets
from collections.abc import Sequence
from dataclasses import asdict

from ._connection import Connection
from ._encryption import KEY_BYTES, key_id_of
from ._entry import Draft, encode_entry
from ._errors import BoardError, has_code
from ._publish import Outgoing, PlainTextRefused, publish
from ._session import Session
from ._waiting import each


async def send_entries(connection: Connection, drafts: Sequence[Draft]) -> int:
    """Stores entries, all or none: encrypted on an erasable board, and after their keys.

    0 means that a key had moved or the once key was taken.
    """
    session = connection.session
    if not connection.charter.is_erasable:
        try:
            return await publish(connection.log, [_message_of(session, draft, None, False) for draft in drafts])
        except PlainTextRefused:
            await _until_erasable(connection)
    keyed = [(draft, None if draft.kind == "receipt" else secrets.token_bytes(KEY_BYTES)) for draft in drafts]
    messages = [_message_of(session, draft, key, True) for draft, key in keyed]
    name = session.subjects.content_key
    keys = [Outgoing(name(draft.topic, session.identity, key_id_of(key)), key) for draft, key in keyed if key]
    try:
        await each(keys, lambda key: publish(connection.keys, [key]))
    except BoardError as error:
        # A key may have been stored, but its entry was never sent, so the caller can safely write it again.
        if has_code(error, "outcome_unknown") and error.__cause__:
            raise error.__cause__ from None
        raise
    return await publish(connection.log, messages)


async def _until_erasable(connection: Connection) -> None:
    """The board is being made erasable. The broker's routes change a moment before the charter does."""

    async def attempt() -> bool | None:
        await connection.sync_charters()
        return connection.charter.is_erasable or None

    await connection.session.persist(attempt)


def _message_of(session: Session, draft: Draft, content_key: bytes | None, is_erasable: bool) -> Outgoing:
    subjects = session.subjects
    data, expect = encode_entry(draft, session.signing(), content_key), None
    # Replicas may put a run's guard on different topics, and any writer may write a key.
    if draft.once is not None:
        expect = (subjects.entry(writer=session.identity, task=draft.task, once=draft.once), 0)
    elif draft.key is not None:
        expect = (subjects.entry(topic=draft.topic, task=draft.task, key=draft.key), draft.previous or 0)
    subject = subjects.entry(**asdict(draft.address(session.identity)))
    return Outgoing(subjects.encrypted(subject) if is_erasable else subject, data, expect)
