import asyncio
import math
from collections.abc import Callable

from ._errors import BoardError
from ._fold import Log
from ._names import Subjects
from ._records import Junk, Message, Progress, Record, decode_record
from ._rulings import Rulings

# How many rulings one read folds on the way to having them all.
_RULINGS_PER_READ_MAX = 1024


class RulingReader:
    """Folds a board's charters and standing rulings.

    Opening a connection reads only the charters. Until all the rulings are folded, each read folds some more, and
    takes standing from those that came after its oldest entry.
    """

    def __init__(self, log: Log, subjects: Subjects, board_id: str, on_charters: Callable[[], None]) -> None:
        self.all = Rulings()
        self._log = log
        self._subjects = subjects
        self._board_id = board_id
        self._on_charters = on_charters
        self._has_caught_up = False
        self._syncing = asyncio.Lock()
        self._syncs_begun = self._last_sync_done = 0

    async def sync_charters(self) -> None:
        async for message in self._log.scan(self._subjects.charter, self.all.last_charter + 1):
            self.all.add_charter(message.seq, self._read(message))
        self._on_charters()

    async def sync(self) -> None:
        """Brings `all` up to everything that was acknowledged before the call."""
        while await self.current() is not self.all:
            pass

    async def current(self) -> Rulings:
        """The rulings as of now: `all`, or while that is far behind only the last, for `reaching_back` to extend."""
        begun = self._syncs_begun
        # Callers that wait share one fetch, if it began after their call.
        async with self._syncing:
            if self._last_sync_done > begun:
                return self.all
            self._syncs_begun += 1
            count_max = math.inf if self._has_caught_up else _RULINGS_PER_READ_MAX
            if await self._fold(self.all, self.all.position + 1, math.inf, count_max):
                self._has_caught_up, self._last_sync_done = True, self._syncs_begun
                self._on_charters()
                return self.all
        last = await self._log.last(self._subjects.standing)
        await self.sync_charters()
        latest = self.all.starting_at(last.seq if last else 1)
        if last:
            latest.apply(last.seq, self._read(last))
        return latest

    async def reaching_back(self, rulings: Rulings, seq: float) -> Rulings:
        """The same moment as `rulings`, with all that the standing of entries from `seq` on depends on."""
        if seq >= rulings.start:
            return rulings
        longer = self.all.starting_at(int(seq))
        await self._fold(longer, longer.start, rulings.position)
        longer.advance(Progress(through=rulings.through, ruling=rulings.last_ruling))
        return longer

    async def as_of(self, position: int) -> Rulings:
        rulings = Rulings()
        await self._fold(rulings, 1, position)
        return rulings

    async def _fold(self, rulings: Rulings, start: int, end: float, count_max: float = math.inf) -> bool:
        """False if it stopped at `count_max`, before the end."""
        count = 0
        async for message in self._log.scan(self._subjects.standing_and_charter, start, end):
            rulings.apply(message.seq, self._read(message))
            count += 1
            if count >= count_max:
                return False
        return True

    def _read(self, message: Message) -> Record:
        """Skipping a ruling would show a retracted entry as live. Only review and the admin write these subjects."""
        record = decode_record(message, self._subjects, self._board_id)
        if not isinstance(record, Junk) or record.code == "wrong_board":
            return record
        advice = "Upgrade Swarmboard."
        if record.code != "unknown_version":
            advice += " If it is the latest release, the board is damaged: restore a backup."
        problem = f"The ruling or charter #{record.seq} cannot be read: {record.reason}."
        raise BoardError("unknown_format", f"{problem} {advice}")
