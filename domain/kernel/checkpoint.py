"""Lets a long computation be paused, so that the server can share its time among sessions."""

from collections.abc import Callable
from threading import local


class _Hook(local):
    pause: Callable[[], None] | None = None


HOOK = _Hook()
"""Set by the scheduler of this thread, if it has one."""


def checkpoint() -> None:
    """Call it every millisecond or so of a long read, holding no lock. It may block a while."""
    if pause := HOOK.pause:
        pause()
