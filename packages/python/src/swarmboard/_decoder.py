"""Checks that entries are encrypted where they must be, and decrypts those that this identity may read."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Literal, Protocol, TypeVar

from ._entry import EncryptedEntry, StoredEntry, Unreadable, decrypt_entry, without_content
from ._names import Subjects
from ._provenance import Provenance
from ._records import Junk, Message, Record, decode_record
from ._ruling_reader import RulingReader
from ._waiting import each

Value = TypeVar("Value")


class KeySource(Protocol):
    async def fetch(self, entry: EncryptedEntry) -> bytes | Literal["absent"] | None:
        """One attempt. None if the answer is not known."""

    async def persist(self, attempt: Callable[[], Awaitable[Value | None]]) -> Value:
        """Repeats `attempt` while it returns None, until the broker counts as unreachable."""


class Decoder:
    """It keeps no key in memory, so a destroyed key is gone from every client at once."""

    def __init__(
        self, subjects: Subjects, board_id: str, identity: str, keys: KeySource, rulings: RulingReader
    ) -> None:
        self._subjects = subjects
        self._board_id = board_id
        self._identity = identity
        self._keys = keys
        self._rulings = rulings

    async def decode(self, message: Message) -> Record:
        """Decrypts nothing."""
        record = decode_record(message, self._subjects, self._board_id)
        if not isinstance(record, StoredEntry):
            return record
        if isinstance(record, EncryptedEntry) and record.seq < self._rulings.all.erasable_from:
            await self._rulings.sync_charters()
        problem = encryption_problem(record, self._rulings.all.erasable_from)
        return Junk(message.seq, message.subject, *problem) if problem else record

    async def decrypt(self, entries: Sequence[StoredEntry]) -> list[StoredEntry]:
        """Each with its content, or with the reason why it has none."""
        if not self._rulings.all.erased and not self._rulings.all.is_erasable:
            return list(entries)
        # The identity may have become a reader since the last charter that was read.
        if any(self._barred(entry) == "private" for entry in entries):
            await self._rulings.sync_charters()
        return await each(entries, self._decrypt)

    async def key_of(self, entry: EncryptedEntry) -> bytes | Unreadable:
        async def attempt() -> bytes | Unreadable | None:
            if barred := self._barred(entry):
                return barred
            key = await self._keys.fetch(entry)
            if isinstance(key, bytes):
                return key or "damaged"
            # An erasure's ruling is stored before its key is destroyed, so the rulings that are read now explain it.
            await self._rulings.sync()
            return self._barred(entry) or ("damaged" if key == "absent" else None)

        return await self._keys.persist(attempt)

    async def _decrypt(self, entry: StoredEntry) -> StoredEntry:
        if not isinstance(entry, EncryptedEntry):
            barred = self._barred(entry)
            return without_content(entry, barred) if barred else entry
        key = await self.key_of(entry)
        return decrypt_entry(entry, key) if isinstance(key, bytes) else without_content(entry, key)

    def _barred(self, entry: StoredEntry) -> Unreadable | None:
        rulings = self._rulings.all
        if entry.seq in rulings.erased:
            return "erased"
        return None if rulings.charters[-1][1].may_read(self._identity, entry.topic, entry.writer) else "private"


def encryption_problem(entry: StoredEntry, erasable_from: float) -> tuple[str, str] | None:
    is_encrypted = isinstance(entry, EncryptedEntry)
    if entry.seq < erasable_from:
        return ("bad_header", "it is encrypted, and the board was not erasable") if is_encrypted else None
    if is_encrypted or (entry.kind == "receipt" and _holds_only_usage(entry.provenance)):
        return None
    return "not_encrypted", "it is plain text on an erasable board"


def _holds_only_usage(provenance: Provenance) -> bool:
    """A receipt is never encrypted, so it may say which models ran and for how many tokens, and nothing more."""
    has_hashes = any(call.prompt_hash or call.template_hash for call in provenance.model_calls)
    return not has_hashes and replace(provenance, model_calls=Provenance().model_calls) == Provenance()
