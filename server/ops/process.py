"""Process-wide tuning. Only `tabletale serve` may apply it, never a server inside a program."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress

_OPEN_FILES = 65_536
_SWITCH_SECONDS = 0.0002
_COLLECT_AFTER = (100_000, 4, 4)


def tune_process() -> None:
    # A command releases the GIL a dozen times, for sockets and the disk. While another thread
    # computes, it waits this long each time to get it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Commands in flight make no cycles, but at a low threshold they trigger a garbage collection
    # in every batch, and now and then a full one that scans every live session.
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)
    if sys.platform != "win32":
        import resource

        # Each socket is a file, and the usual limit is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
