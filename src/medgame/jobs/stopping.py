"""Stopping between calls to a database, never inside one."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl+C or SIGTERM until the block ends. A second one is not held.

    A driver that is interrupted in mid-query raises its own error instead, which passes for an outage.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGINT, signal.SIGTERM)}
    held: list[int] = []

    def restore() -> None:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)

    def hold(stop: int, _frame: object) -> None:
        held.append(stop)
        restore()

    try:
        for stop in handlers:
            signal.signal(stop, hold)
        yield
    finally:
        restore()
        if held:
            signal.raise_signal(held[0])
