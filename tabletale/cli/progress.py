"""How far a long job has come, on one line of a terminal that is wiped when the job ends."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR = 24


@contextmanager
def progress_of(job: str, *, shown: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Gives the function to call with how much is done, and of how much."""
    due, width = time.monotonic() + QUIET_SECONDS, 0

    def draw(done: int, total: int) -> None:
        nonlocal due, width
        if (now := time.monotonic()) >= due:
            share = min(1, done / max(total, 1))
            line = f"{job} [{'#' * int(share * _BAR):<{_BAR}}] {share:.0%}"
            due, width = now + _REDRAW_SECONDS, max(width, len(line))
            print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield draw if shown and sys.stderr.isatty() else lambda done, total: None
    finally:
        if width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
