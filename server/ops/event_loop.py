"""The event loop that the command line runs on.

On Windows it is not asyncio's default. That one closes a listening socket for good when a client
resets its connection while it is being accepted, and prints a traceback at many a later reset.
This one cannot run asyncio's subprocesses.
"""

import asyncio
import select
import sys
import time
from collections import defaultdict
from collections.abc import Coroutine
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey, SelectSelector
from typing import Any, TypeVar

T = TypeVar("T")

SELECT_LIMIT = 512
"""How many sockets one `select` takes on Windows. With more, it raises."""
_WAKE_SECONDS = 0.2
_POLL_SECONDS = 0.002


def run_loop(work: Coroutine[Any, Any, T]) -> T:
    """In place of `asyncio.run`."""
    with asyncio.Runner(loop_factory=windows_loop if sys.platform == "win32" else None) as runner:
        return runner.run(work)


def windows_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(_WindowsSelector())


class _WindowsSelector(SelectSelector):
    """It may return early with nothing, which asyncio allows."""

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        # Ctrl-C does not interrupt a `select`, and Python acts on it only once that returns.
        timeout = _WAKE_SECONDS if timeout is None else min(timeout, _WAKE_SECONDS)
        if len(self.get_map()) <= SELECT_LIMIT:
            return super().select(timeout)
        if not (ready := self._poll_in_batches()) and timeout > 0:
            time.sleep(min(timeout, _POLL_SECONDS))
        return ready

    def _poll_in_batches(self) -> list[tuple[SelectorKey, int]]:
        keys = list(self.get_map().values())
        events: dict[int, int] = defaultdict(int)
        for start in range(0, len(keys), SELECT_LIMIT):
            batch = keys[start : start + SELECT_LIMIT]
            reading = [key.fd for key in batch if key.events & EVENT_READ]
            writing = [key.fd for key in batch if key.events & EVENT_WRITE]
            # Windows lists a socket that failed to connect as exceptional, and not as writable.
            readable, writable, failed = select.select(reading, writing, writing, 0)
            for fd in readable:
                events[fd] |= EVENT_READ
            for fd in writable + failed:
                events[fd] |= EVENT_WRITE
        return [(self.get_key(fd), ready) for fd, ready in events.items()]
