"""Shares an agent's durable consumers with its other replicas, in either language."""

import asyncio
import contextlib
import json
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from nats import errors
from nats.aio.msg import Msg

from ._charter import AgentCharter
from ._names import resource_name
from ._records import Message
from ._session import API, Session, iso_time, log
from ._waiting import backoff_s, pause

DeliveryResult: TypeAlias = float | None
"""None acknowledges a delivery. Otherwise it comes again, to any replica, after so many seconds."""

DRAIN_S_MAX = 25
_EXPIRES_S = 3
# After a refusal (no leader, no such consumer yet), wait this long before asking again.
_REFUSED_S = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class Delivery:
    topic: str
    message: Message
    count: int
    """1 on the first delivery."""
    backlog: int
    reply: str


class _Lane:
    """Pulls from the consumer of one topic."""

    def __init__(self, session: Session, topic: str, changed: asyncio.Event) -> None:
        self.buffer: deque[Delivery] = deque()
        self.inbox = session.nc.new_inbox()
        self._session = session
        self._topic = topic
        self._changed = changed
        self._outstanding = 0
        self._open_until = 0.0
        self._reconnections = session.reconnections

    async def fill(self, wanted: int) -> None:
        """Asks for enough to hold `wanted`, unless a request is still open."""
        session, batch = self._session, wanted - len(self.buffer)
        is_open = time.monotonic() < self._open_until and self._reconnections == session.reconnections
        if (is_open and self._outstanding > 0) or batch <= 0 or not session.nc.is_connected:
            return
        self._outstanding, self._reconnections = batch, session.reconnections
        self._open_until = time.monotonic() + _EXPIRES_S + 1
        consumer = f"{session.subjects.board_stream}.{resource_name(session.identity, self._topic)}"
        request = json.dumps({"batch": batch, "expires": _EXPIRES_S * 10**9}).encode()
        await session.tell(f"{API}.CONSUMER.MSG.NEXT.{consumer}", request, self.inbox)

    async def receive(self, msg: Msg) -> None:
        if msg.reply:
            # `$JS.ACK.<stream>.<consumer>.<count>.<seq>.<consumer seq>.<ns>.<pending>`, or with a domain and account.
            tokens = msg.reply.split(".")
            count, seq, _, nanoseconds, backlog = map(int, tokens[4:] if len(tokens) == 9 else tokens[6:11])
            message = Message(seq, msg.subject, iso_time(nanoseconds), msg.data)
            self._session.note_stored(self._session.subjects.board_stream, seq, msg.data)
            self.buffer.append(Delivery(self._topic, message, count, backlog, msg.reply))
            self._outstanding -= 1
        elif (msg.headers or {}).get("Status") == "408":
            self._outstanding = 0
        else:
            self._open_until = time.monotonic() + _REFUSED_S
        self._changed.set()


async def run_queue(
    session: Session, agent: AgentCharter, stop: asyncio.Event, handle: Callable[[Delivery], Awaitable[DeliveryResult]]
) -> None:
    """Returns after a drain, which `stop` starts: nothing new is taken, and what is running may finish."""
    changed = asyncio.Event()
    # Topics that it reads only for its views are taken too, so that their queues do not show as lag.
    lanes = deque(_Lane(session, topic, changed) for topic in agent.reads)
    subscriptions = [await session.nc.subscribe(lane.inbox, cb=lane.receive) for lane in lanes]
    running: dict[Delivery, asyncio.Task[None]] = {}

    def held() -> list[Delivery]:
        return [*running, *(delivery for lane in lanes for delivery in lane.buffer)]

    async def run(delivery: Delivery) -> None:
        try:
            outcome = await handle(delivery)
        except Exception as error:
            log.warning("#%d will be tried again: %s", delivery.message.seq, error)
            outcome = backoff_s(delivery.count, 0.25, 10)
        finally:
            # Before the answer, or a keep-alive after it would undo the delay.
            del running[delivery]
            changed.set()
        delay = json.dumps({"delay": math.ceil((outcome or 0) * 1e9)})
        await session.tell(delivery.reply, b"+ACK" if outcome is None else f"-NAK {delay}".encode())

    async def keep_alive() -> None:
        while True:
            await asyncio.sleep(agent.ack_wait_s / 4)
            for delivery in held():
                await session.tell(delivery.reply, b"+WPI")

    keeping = asyncio.create_task(keep_alive())
    try:
        while not stop.is_set():
            session.require_open()
            changed.clear()
            while len(running) < agent.concurrency and (lane := next((one for one in lanes if one.buffer), None)):
                delivery = lane.buffer.popleft()
                running[delivery] = asyncio.create_task(run(delivery))
                lanes.remove(lane)
                lanes.append(lane)
            # A busy replica takes nothing, which leaves it to idle ones.
            for one in list(lanes):
                await one.fill(agent.concurrency - len(running))
            await pause(_REFUSED_S, changed)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_S_MAX):
                for subscription in subscriptions if session.nc.is_connected else []:
                    with contextlib.suppress(errors.Error, OSError):
                        await subscription.drain()
                for one in lanes:
                    while one.buffer:
                        await session.tell(one.buffer.popleft().reply, b"-NAK")
                if running:
                    await asyncio.wait(list(running.values()))
    finally:
        abandoned = held()
        for task in [keeping, *running.values()]:
            task.cancel()
        for delivery in abandoned:
            await session.tell(delivery.reply, b"-NAK")
