from dataclasses import replace
from os import PathLike
from typing import Self, Unpack

from ._entry import Entry
from ._errors import BoardError
from ._intent import Change, EntryRef, Intent, UpdateOptions, WriteOptions, intent_of, require_known, seq_of, update_of
from ._json import Json
from ._reader import Head, Query, Reader, Reading, ViewOptions
from ._view import View
from ._writer import Writer, Written


async def connect(url: str | None = None, credentials: str | PathLike[str] | None = None) -> "Board":
    """Connects as the identity whose key file is `credentials`.

    The defaults are `SWARMBOARD_URL` and `SWARMBOARD_CREDENTIALS`. Several URLs are separated by commas.
    """
    return Board(await Reader.open(url, credentials))


class Board:
    """One identity's connection to a board. Make one with `connect`; `async with` closes it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._writer = Writer(reader)

    @property
    def identity(self) -> str:
        return self._reader.session.identity

    async def append(
        self, topic: str, body: Json, *, saw: View | Reading | None = None, **options: Unpack[WriteOptions]
    ) -> Written:
        """Returns once the entry is on disk. Only after `outcome_unknown` can a failed append have landed."""
        return await self._write(intent_of(topic, options, body), saw)

    async def update(
        self,
        topic: str,
        key: str,
        change: Change,
        *,
        saw: View | Reading | None = None,
        **options: Unpack[UpdateOptions],
    ) -> Written:
        """Writes the next version of a key, which relies on the last. `change` runs again after each conflict."""
        return await self._write(update_of(topic, key, change, options), saw)

    async def read(self, **query: Unpack[Query]) -> Reading:
        """Every entry in the scope with its standing, hidden ones too. For a prompt, use `view`."""
        require_known(query, Query)
        return await self._reader.read(query)

    async def view(self, **options: Unpack[ViewOptions]) -> View:
        """What this agent may be shown, as text within a token budget."""
        require_known(options, ViewOptions)
        return await self._reader.view(options)

    async def get(self, entry: EntryRef) -> Entry | None:
        return await self._reader.get(seq_of(entry))

    async def head(self, topic: str, key: str, *, task: str | None = None) -> Head:
        """A key's version and value. Without a task, the key is board-wide."""
        return await self._reader.head(topic, task, key)

    async def close(self) -> None:
        await self._reader.session.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _write(self, intent: Intent, saw: View | Reading | None) -> Written:
        if saw is not None:
            if not isinstance(saw, View | Reading):
                raise BoardError("bad_argument", '"saw" must be what view() or read() returned.')
            intent = replace(intent, saw=tuple(entry.seq for entry in saw.entries), position=saw.position)
        return await self._writer.write(intent)
