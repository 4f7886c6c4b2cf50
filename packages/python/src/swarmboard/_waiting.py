import asyncio
import contextlib
import functools
import random
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, ParamSpec, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")
Given = ParamSpec("Given")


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


def cancellable(work: Callable[Given, Coroutine[Any, Any, Value]]) -> Callable[Given, Coroutine[Any, Any, Value]]:
    """Runs `work` in a task of its own, so that it cannot swallow its caller's cancellation.

    nats-py does while it flushes, and so does Python 3.11's `wait_for` when the answer comes at the same moment.
    """

    @functools.wraps(work)
    async def run(*args: Given.args, **options: Given.kwargs) -> Value:
        task = asyncio.create_task(work(*args, **options))
        task.add_done_callback(lambda _: task.cancelled() or task.exception())
        try:
            await asyncio.wait([task])
        finally:
            while task.cancel():
                await asyncio.wait([task], timeout=0.05)
        return task.result()

    return run
