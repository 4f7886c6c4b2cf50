from typing import Literal

from ._entry import EncryptedEntry
from ._session import API, Session


class KeyReader:
    """Fetches entries' content keys from the key stream."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.persist = session.persist

    async def fetch(self, entry: EncryptedEntry) -> bytes | Literal["absent"] | None:
        session = self._session
        subject = session.subjects.content_key(entry.topic, entry.writer, entry.key_id)
        reply = await session.ask(f"{API}.DIRECT.GET.{session.subjects.key_stream}.{subject}", b"")
        if isinstance(reply, str):
            return None
        headers = reply.headers or {}
        if reply.data or "Nats-Sequence" in headers:
            return reply.data
        return "absent" if headers.get("Status") == "404" and await self._is_absent(subject) else None

    async def _is_absent(self, subject: str) -> bool:
        """On a cluster a direct get may be stale. The leader's list of names never is."""
        session = self._session
        if not session.nc.is_on_cluster:
            return True
        info = await session.call(f"STREAM.INFO.{session.subjects.key_stream}", {"subjects_filter": subject})
        return bool(info and info.get("cluster", {}).get("leader") and not info["state"].get("subjects"))
