import base64
import contextlib
import json
import math
from collections.abc import AsyncIterator

from nats import errors

from ._records import Message
from ._session import API, ATTEMPT_S_MAX, Session

_BATCH_MESSAGES_MAX = 2048
_BATCH_BYTES_MAX = 8 * 1024 * 1024


class StreamLog:
    """Reads one stream's stored messages. Every read includes all that was acknowledged before it began."""

    def __init__(self, session: Session, stream: str) -> None:
        self.session = session
        self.stream = stream
        # False once the stream is known to have one copy, whose direct answers cannot be stale.
        self.may_be_stale = True

    async def get(self, seq: int) -> Message | None:
        return await self._ask_leader({"seq": seq})

    async def next(self, pattern: str, start: int) -> Message | None:
        """The first match at or after `start`."""
        return await self._ask_leader({"seq": start, "next_by_subj": pattern})

    async def last(self, pattern: str) -> Message | None:
        return await self._ask_leader({"last_by_subj": pattern})

    async def position(self) -> int:
        info = await self.session.call(f"STREAM.INFO.{self.stream}")
        return int(info["state"]["last_seq"]) if info else 0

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
        answer = await self.session.call(f"STREAM.MSG.GET.{self.stream}", request)
        if not answer:
            return None
        stored = answer["message"]
        data = base64.b64decode(stored.get("data", ""))
        return Message(stored["seq"], stored["subject"], _to_milliseconds(stored["time"]), data)


def _to_milliseconds(time: str) -> str:
    """The broker's RFC 3339 time in UTC has up to nine decimals, without trailing zeros."""
    return f"{time[:19]}.{time[20:-1]:0<3.3}Z"
