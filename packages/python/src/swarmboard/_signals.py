"""A process has one handler for each signal, so all of its agents share it."""

import asyncio
import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Any

from ._errors import BoardError

_stops: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
_earlier_handlers: dict[signal.Signals, Any] = {}


@contextlib.contextmanager
def stop_on_signals() -> Iterator[asyncio.Event]:
    """An event that SIGTERM and SIGINT set."""
    if threading.current_thread() is not threading.main_thread():
        raise BoardError("bad_argument", "Only the main thread gets signals. Give this agent an event as stop=.")
    if not _stops:
        _earlier_handlers.update({number: signal.signal(number, _stop) for number in (signal.SIGTERM, signal.SIGINT)})
    stop = asyncio.Event()
    _stops[stop] = asyncio.get_running_loop()
    try:
        yield stop
    finally:
        del _stops[stop]
        if not _stops:
            for number, handler in _earlier_handlers.items():
                signal.signal(number, handler)


def _stop(*_: object) -> None:
    for stop, loop in _stops.items():
        loop.call_soon_threadsafe(stop.set)
