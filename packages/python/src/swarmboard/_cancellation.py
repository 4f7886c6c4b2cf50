"""Stops a handler whose task is cancelled."""

import asyncio
import contextlib
from collections.abc import Awaitable

from ._connection import Connection
from ._errors import BoardError
from ._tasks import REQUEST_KEY

_CHECK_EVERY_S = 0.5


async def run_unless_cancelled(connection: Connection, trigger: int, handling: Awaitable[object]) -> bool:
    """False if the trigger's task was cancelled, and the handler ended with an exception because of it."""
    running = asyncio.ensure_future(handling)
    watching = asyncio.create_task(_cancel_with_task(connection, trigger, running))
    try:
        await running
        return True
    except (Exception, asyncio.CancelledError) as error:
        worker = asyncio.current_task()
        if worker and worker.cancelling():
            raise
        if watching.done():
            watching.result()
            return False
        if isinstance(error, asyncio.CancelledError):
            raise RuntimeError("something that the handler awaited was cancelled") from error
        raise
    finally:
        watching.cancel()


async def _cancel_with_task(connection: Connection, trigger: int, running: asyncio.Future[object]) -> None:
    checked_ruling = 0
    while True:
        await asyncio.sleep(_CHECK_EVERY_S)
        # After an outage the next check succeeds.
        with contextlib.suppress(BoardError):
            last = await connection.log.last(connection.session.subjects.standing)
            if last and last.seq != checked_ruling:
                if await _is_cancelled(connection, trigger):
                    running.cancel("The task was cancelled.")
                    return
                checked_ruling = last.seq


async def _is_cancelled(connection: Connection, trigger: int) -> bool:
    """Cancelling retracts the task's request, and so taints all that descends from it."""
    entry = await connection.get(trigger)
    retracted = [await connection.stored(seq) for seq in (entry.retractions if entry else ())]
    return any(one and one.key == REQUEST_KEY for one in retracted)
