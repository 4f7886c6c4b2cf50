import json
import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ._errors import BoardError, has_code
from ._session import API
from ._stream_log import StreamLog

_HEADER_BYTES_MAX = 400
_CONDITION_FAILED = 10071
# A contending write is in flight, a batch was lost or has no slot, or the first copy is not stored yet.
_TRY_AGAIN = {10164, 10176, 10210, 10158, 10008, 10118}
_NO_SPACE = {10002, 10023, 10047}
_PLAIN_TEXT = 19001
_FULL_DISK = "The broker's disk is full, and writes stop until it has room."


@dataclass(frozen=True, slots=True)
class Outgoing:
    subject: str
    data: bytes
    expect: tuple[str, int] | None = None
    """A filter, and the last message that must match it (0 for none). All who contend use the identical filter."""


class PlainTextRefused(BoardError):
    """The board has been made erasable, and the write was not encrypted."""


async def publish(log: StreamLog, messages: Sequence[Outgoing]) -> int:
    """Stores the messages once, all or none, and returns the first one's sequence when they are on disk.

    0 means that a condition failed and nothing was stored. Several messages need a condition on the first, since
    that is what makes repeating a batch safe. After `outcome_unknown` they may yet land.
    """
    assert len(messages) == 1 or messages[0].expect, "a batch needs a guarded first message"
    _require_payload_fits(log, messages)
    message_id = str(uuid.uuid4())
    may_have_landed = False

    async def attempt() -> int | None:
        nonlocal may_have_landed
        ack = await _send(log, messages, message_id)
        if isinstance(ack, str):
            may_have_landed = may_have_landed or ack == "silence"
            await _require_room(log, may_have_landed)
            return None
        if "error" not in ack:
            log.session.note_stored(log.stream, ack["seq"], messages[-1].data)
            return int(ack["seq"]) - len(messages) + 1
        code, description = ack["error"].get("err_code"), ack["error"].get("description", "")
        if code in _TRY_AGAIN or ack["error"].get("code") == 429:
            return None
        # An earlier attempt that got no answer may have stored this very message.
        first = messages[0]
        successor = await log.next(first.expect[0], first.expect[1] + 1) if may_have_landed and first.expect else None
        if successor and successor.data == first.data:
            return successor.seq
        if code == _CONDITION_FAILED:
            # If the only condition failed, something took the place. A node that shows nothing there is behind.
            is_unexplained = may_have_landed and not successor and not any(other.expect for other in messages[1:])
            return None if is_unexplained else 0
        if re.search("no space left|not enough space|disk quota", description, re.IGNORECASE):
            raise BoardError("board_full", f"{_FULL_DISK} Nothing was stored.")
        if code in _NO_SPACE or "maximum bytes exceeded" in description:
            advice = 'Nothing was stored. Raise "broker.quota" in swarm.yaml and apply it, or free disk space.'
            raise BoardError("board_full", f"The stream {log.stream} is full ({description}). {advice}")
        refusal = PlainTextRefused if code == _PLAIN_TEXT else BoardError
        raise refusal("broker_refused", f"The broker refused the write: {description} ({code}). Nothing was stored.")

    try:
        return await log.session.persist(attempt)
    except BoardError as error:
        if not may_have_landed or not has_code(error, "broker_unreachable"):
            raise
        advice = "It is stored whole or not at all: read the board before writing it again."
        raise BoardError("outcome_unknown", f"The broker went silent after a write was sent. {advice}") from error


def _require_payload_fits(log: StreamLog, messages: Sequence[Outgoing]) -> None:
    limit = log.session.nc.max_payload
    for message in messages:
        if len(message.data) + len(message.subject) + _HEADER_BYTES_MAX > limit:
            problem = f"A record of {len(message.data)} bytes does not fit in this broker's max_payload of {limit}."
            advice = 'Nothing was stored. Write less, or set "max_payload: 8MB" on its servers.'
            raise BoardError("limit_exceeded", f"{problem} {advice}")


async def _require_room(log: StreamLog, may_have_landed: bool) -> None:
    """Raises if a write got no answer because the disk is full, or the stream no longer listens to this writer."""
    session = log.session

    async def answer_to(subject: str) -> dict[str, Any]:
        reply = await session.ask(subject, b"") if session.nc.is_connected else "absent"
        return {} if isinstance(reply, str) else dict(json.loads(reply.data) or {})

    disk = await answer_to(f"maintenance.{session.subjects.board}.disk")
    if disk and disk["freeBytes"] < min(disk["totalBytes"] / 100, 8 * 1024**2):
        if may_have_landed:
            raise BoardError("outcome_unknown", f"{_FULL_DISK} Read the board before writing this again.")
        raise BoardError("board_full", f"{_FULL_DISK} Nothing was stored.")
    if may_have_landed:
        return
    marks = (await answer_to(f"{API}.STREAM.INFO.{log.stream}")).get("config", {}).get("metadata", {})
    if "swarmboard.quota" in marks or session.identity in json.loads(marks.get("swarmboard.blocked", "[]")):
        advice = 'Nothing was stored. "swarmboard status" says what to do.'
        raise BoardError("board_full", f"The stream {log.stream} is full. {advice}")


async def _send(log: StreamLog, messages: Sequence[Outgoing], message_id: str) -> dict[str, Any] | str:
    *leading, last = messages
    batch_id = str(uuid.uuid4())

    def headers_of(message: Outgoing, number: int) -> dict[str, str]:
        batch = {"Nats-Batch-Id": batch_id, "Nats-Batch-Sequence": str(number)}
        headers = batch if leading else {"Nats-Msg-Id": message_id}
        if message.expect:
            headers["Nats-Expected-Last-Subject-Sequence"] = str(message.expect[1])
            headers["Nats-Expected-Last-Subject-Sequence-Subject"] = message.expect[0]
        return headers

    # Back to back, because the broker keeps few batches open. It refuses a batch that has lost a message.
    for number, message in enumerate(leading, 1):
        await log.session.tell(message.subject, message.data, headers=headers_of(message, number))
    commit = {"Nats-Batch-Commit": "1"} if leading else {}
    reply = await log.session.ask(last.subject, last.data, headers_of(last, len(messages)) | commit)
    return reply if isinstance(reply, str) else dict(json.loads(reply.data))
