import base64
import contextlib
import json
import math
from collections.abc import AsyncIterator
from typing import Any

from nats import errors

from ._records import Message
from ._session import API, ATTEMPT_S_MAX, Session
from ._waiting import cancellable

_BATCH_MESSAGES_MAX = 2048
_BATCH_BYTES_MAX = 8 * 1024 * 1024


class StreamLog:
    """Reads one stream's stored messages.

    Every read includes all that was acknowledged before it began, unless a leader answers that has been replaced and
    does not know yet. Such a leader is not believed if it knows less than this session has written, read or been given.
    """

    def __init__(self, session: Session, stream: str) -> None:
        self.session = session
        self.stream = stream
        # False once the stream is known to have one copy, whose direct answers cannot be stale.
        self.may_be_stale = True
        # The connection on which the leader last proved to be up to date, by its count of reconnections.
        self._proved_on = 0

    async def get(self, seq: int) -> Message | None:
        session, found = self.session, await self._ask_leader({"seq": seq})
        if found or not session.nc.is_on_cluster or seq > session.known_end(self.stream):
            return found
        # It was stored. Unless the stream has lost messages, only a leader that has been replaced lacks it.
        state = (await self.info())["state"]
        if state["messages"] < state["last_seq"]:
            return None
        return await session.persist(lambda: self._ask_leader({"seq": seq}))

    async def next(self, pattern: str, start: int) -> Message | None:
        """The first match at or after `start`."""
        return await self._ask_leader({"seq": start, "next_by_subj": pattern})

    async def next_known(self, pattern: str, start: int) -> Message:
        """Where a match is known to exist, "nothing" can only come from a leader that has been replaced."""
        return await self.session.persist(lambda: self.next(pattern, start))

    async def last(self, pattern: str) -> Message | None:
        return await self._ask_leader({"last_by_subj": pattern})

    async def position(self) -> int:
        session, known = self.session, self.session.known_end(self.stream)

        async def attempt() -> int | None:
            reconnections = session.reconnections
            info = await self.info()
            end = int(info["state"]["last_seq"])
            # During an election a replica may answer for itself.
            if session.nc.is_on_cluster and (end < known or not info.get("cluster", {}).get("leader")):
                return None
            self._proved_on = reconnections
            session.note_stored(self.stream, end)
            return end

        return await session.persist(attempt)

    async def peek(self, pattern: str, start: int, count: int) -> tuple[list[Message], int]:
        """The first few matches, and how many there are in all. On a cluster the newest may be missing."""
        messages, pending = await self._get_direct(pattern, start, count)
        return messages, len(messages) + (pending or 0)

    async def scan(self, pattern: str, start: int = 1, end: float = math.inf) -> AsyncIterator[Message]:
        # Asking for more than there is makes the broker search to the stream's end, so first learn the count.
        wanted, cursor = 1, max(start, 1)
        while cursor <= end:
            size = int(min(wanted, _BATCH_MESSAGES_MAX, end - cursor + 1))
            messages, pending = await self._get_direct(pattern, cursor, size)
            if messages:
                self.session.note_stored(self.stream, messages[-1].seq, messages[-1].data)
            is_end = pending == 0
            if pending is None or (is_end and self.may_be_stale):
                following = await self.next(pattern, messages[-1].seq + 1 if messages else cursor)
                messages += [following] if following else []
                is_end = not following
            for message in messages:
                if message.seq <= end:
                    yield message
                cursor = message.seq + 1
            if is_end:
                return
            wanted = pending or wanted

    async def info(self) -> dict[str, Any]:
        return await self.session.call(f"STREAM.INFO.{self.stream}") or {}

    @cancellable
    async def _get_direct(self, pattern: str, start: int, batch: int) -> tuple[list[Message], int | None]:
        """Messages with no gap, and how many more match; None if the batch broke off and only the leader can say."""
        nc, messages = self.session.nc, list[Message]()
        if not nc.is_connected:
            return messages, None
        request = {"seq": start, "batch": batch, "max_bytes": _BATCH_BYTES_MAX, "next_by_subj": pattern}
        subscription = await nc.subscribe(nc.new_inbox())
        try:
            await nc.publish(f"{API}.DIRECT.GET.{self.stream}", json.dumps(request).encode(), subscription.subject)
            while True:
                reply = await subscription.next_msg(ATTEMPT_S_MAX)
                headers = reply.headers or {}
                is_status = "Nats-Sequence" not in headers
                if is_status and headers.get("Status") == "404":
                    return messages, 0
                if int(headers["Nats-Last-Sequence"]) != (messages[-1].seq if messages else 0):
                    return messages, None
                if is_status:
                    return messages, int(headers["Nats-Num-Pending"]) if headers.get("Status") == "204" else None
                stored_at = _to_milliseconds(headers["Nats-Time-Stamp"])
                messages.append(Message(int(headers["Nats-Sequence"]), headers["Nats-Subject"], stored_at, reply.data))
        except (TimeoutError, errors.Error, OSError, KeyError, ValueError):
            return messages, None
        finally:
            with contextlib.suppress(errors.Error, OSError):
                await subscription.unsubscribe()

    async def _ask_leader(self, request: object) -> Message | None:
        session = self.session

        def is_unproved() -> bool:
            return session.nc.is_on_cluster and self._proved_on != session.reconnections

        while True:
            if is_unproved():
                await self.position()
            answer = await session.call(f"STREAM.MSG.GET.{self.stream}", request)
            if not is_unproved():
                break
        if not answer:
            return None
        stored = answer["message"]
        data = base64.b64decode(stored.get("data", ""))
        session.note_stored(self.stream, stored["seq"], data)
        return Message(stored["seq"], stored["subject"], _to_milliseconds(stored["time"]), data)


def _to_milliseconds(time: str) -> str:
    """The broker's RFC 3339 time in UTC has up to nine decimals, without trailing zeros."""
    return f"{time[:19]}.{time[20:-1]:0<3.3}Z"
