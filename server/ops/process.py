"""Process-wide tuning. Only `tabletale serve` may apply it, never a server inside a program."""

import asyncio
import gc
import signal
import sys
import time
from contextlib import suppress

from tabletale.server.ops.event_loop import windows_loop

_OPEN_FILES = 65_536
_SWITCH_SECONDS = 0.0002
_COLLECT_AFTER = (100_000, 4, 4)
_CLOSING_SECONDS = 5
"""How long Windows lets a process take to finish, once its window is closed."""

_console_handlers: list[object] = []
"""Windows holds only their addresses, so they are kept alive here."""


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
    if sys.platform == "win32":
        return windows_loop()
    import uvloop

    return uvloop.new_event_loop()


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C, by SIGTERM, and by closing the terminal's window."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform == "win32":
        import ctypes

        def on_console_event(event: int) -> bool:
            """Windows calls this on a thread of its own."""
            with suppress(RuntimeError):  # The loop has closed already.
                loop.call_soon_threadsafe(stop.set)
            if event not in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
                time.sleep(_CLOSING_SECONDS)  # Windows ends the process as soon as this returns.
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under `nohup`.
            loop.add_signal_handler(signal.SIGHUP, stop.set)
    return stop
