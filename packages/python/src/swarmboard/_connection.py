import os
from typing import Self

from ._credentials import read_credentials
from ._errors import BoardError, truncated
from ._key_reader import KeyReader
from ._logging import hide_content
from ._reader import BoardSource, Reader
from ._records import Progress, decode_accepted_gaps, decode_progress
from ._session import Session
from ._stream_log import StreamLog


class Connection(Reader):
    """One identity's live access to a board: a reader, plus the session that signs and publishes and the raw streams.

    Code that only reads entries takes a `Reader` instead.
    """

    def __init__(self, session: Session) -> None:
        subjects = session.subjects
        self.session = session
        # The variables with which another process can connect as this one did.
        self.access: dict[str, str] = {}
        self.log = StreamLog(session, subjects.board_stream)
        self.state = StreamLog(session, subjects.state_stream)
        self.keys = StreamLog(session, subjects.key_stream)
        source = BoardSource(self.log, subjects, session.board_id, session.identity, KeyReader(session), self._progress)
        super().__init__(source, self._on_charters)

    @classmethod
    async def open(cls, url: str | None, credentials: str | os.PathLike[str] | None) -> Self:
        url, path = url or os.environ.get("SWARMBOARD_URL"), credentials or os.environ.get("SWARMBOARD_CREDENTIALS")
        if not url or not path:
            advice = 'Start this program with "swarmboard up", or set both.'
            raise BoardError("bad_config", f"SWARMBOARD_URL and SWARMBOARD_CREDENTIALS are not both set. {advice}")
        connection = cls(Session(url, read_credentials(path)))
        connection.access = {"SWARMBOARD_URL": url, "SWARMBOARD_CREDENTIALS": os.path.abspath(path)}
        try:
            await connection.session.dial()
            await connection.log.position()
            await connection.sync_charters()
            if connection.rulings.charters:
                if connection.charter.replicas == 1:
                    await connection._require_whole()
                return connection
            advice = 'Run "swarmboard up", and check that these credentials were made for this board.'
            raise BoardError(
                "not_provisioned", f"The board has no charter for id {connection.session.board_id}. {advice}"
            )
        except BaseException:
            await connection.session.close()
            raise

    def _on_charters(self) -> None:
        self.log.may_be_stale = not self.rulings.charters or self.charter.replicas != 1
        if self.rulings.is_erasable:
            hide_content()

    async def _require_whole(self) -> None:
        """Every client refuses a board that has lost records, until someone recovers it."""
        progress = await self._progress()
        state = (await self.log.info())["state"]
        end, stored = state["last_seq"], state["messages"]
        if progress and end < progress.through:
            raise truncated(f"it ends at #{end}, and review has reached #{progress.through}")
        if end > stored:
            last = await self.log.last(self.session.subjects.lost)
            if end - stored > (decode_accepted_gaps(last.data, self.session.board_id) if last else 0):
                raise truncated(f"it holds only {stored} of its {end} positions")

    async def _progress(self) -> Progress | None:
        message = await self.state.last(self.session.subjects.progress)
        return decode_progress(message.data, self.session.board_id) if message else None
