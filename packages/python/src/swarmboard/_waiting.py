import asyncio
import contextlib
import random
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


def backoff_s(attempt: int, first_s: float, max_s: float) -> float:
    """Doubles with each attempt, and is jittered so that contenders spread out."""
    return min(max_s, first_s * 2.0 ** min(attempt - 1, 64)) * random.uniform(0.5, 1)


async def pause(delay_s: float, until: asyncio.Event) -> None:
    """Returns after the delay, or at once when the event is set."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(delay_s):
            await until.wait()


async def each(items: Iterable[Item], work: Callable[[Item], Awaitable[Value]]) -> list[Value]:
    """Results in order, with a bounded number under way at once."""
    waiting, results = list(items), []
    for at in range(0, len(waiting), 64):
        results += await asyncio.gather(*map(work, waiting[at : at + 64]))
    return results
