"""A round-robin scheduler for long reads, each of which is on a thread of its own.

One runs at a time, so the event loop competes with one thread for the GIL however many there are.
Sessions take turns, and a session's reads share its turns.
"""

from asyncio import CancelledError
from collections import deque
from collections.abc import Callable
from threading import Condition, Lock
from time import monotonic
from typing import TypeVar

from tabletale.domain.kernel.checkpoint import HOOK

T = TypeVar("T")

SLICE_SECONDS = 0.004
_GRACE_SECONDS = 0.02
"""A read that overruns its slice by this much, as when it waits for a disk, loses its turn."""


class TimeSlices:
    def __init__(self) -> None:
        self._lock = Lock()
        self._waiting: dict[str, deque[Condition]] = {}
        """By session, in the order of their turns. A read is known by the condition it waits on."""
        self._running: Condition | None = None
        self._slice_ends = 0.0
        self._closed = False

    def run(self, session: str, work: Callable[[], T]) -> T:
        """Does the work on this thread, pausing it at a `checkpoint` when its slice is over."""
        read = Condition(self._lock)

        def pause_if_due() -> None:
            if self._running is not read or monotonic() > self._slice_ends:
                self._wait_for_turn(session, read)

        HOOK.pause = pause_if_due
        try:
            self._wait_for_turn(session, read)
            return work()
        finally:
            HOOK.pause = None
            with self._lock:
                self._end_turn(read)

    def close(self) -> None:
        """Every read is cancelled at its next checkpoint."""
        with self._lock:
            self._closed, self._running = True, None
            for reads in self._waiting.values():
                for read in reads:
                    read.notify()

    def _wait_for_turn(self, session: str, read: Condition) -> None:
        with self._lock:
            self._waiting.setdefault(session, deque()).append(read)
            self._end_turn(read)
            while not self._closed:
                patience = self._slice_ends + _GRACE_SECONDS - monotonic()
                if self._next() is not read:
                    read.wait()
                elif self._running and patience > 0:
                    read.wait(patience)
                else:
                    self._begin_turn(session)
                    return
            raise CancelledError

    def _begin_turn(self, session: str) -> None:
        reads = self._waiting.pop(session)
        self._running, self._slice_ends = reads.popleft(), monotonic() + SLICE_SECONDS
        if reads:
            self._waiting[session] = reads
        self._wake_next()  # It watches for an overrun.

    def _end_turn(self, read: Condition) -> None:
        if self._running is read:
            self._running = None
            self._wake_next()

    def _wake_next(self) -> None:
        if read := self._next():
            read.notify()

    def _next(self) -> Condition | None:
        return next((reads[0] for reads in self._waiting.values()), None)
