"""A Cloudflare quick tunnel to this server, replaced by a new one whenever it ends."""

import asyncio
import logging
import subprocess
import sys
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import closing, suppress
from threading import Thread
from time import monotonic

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.reach import cloudflared, guard

OPENING_SECONDS = 60
FIRST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 120
"""The pause doubles up to this, since Cloudflare refuses those who ask for addresses too often."""
_LONGEST_LINE = 1000

log = logging.getLogger(__name__)


async def tunnel_addresses(
    program: str, port: int, on_down: Callable[[], None] = lambda: None
) -> AsyncGenerator[str]:
    """Each tunnel's address, once it works. Only a failure of the first is raised."""
    pause, has_worked = FIRST_PAUSE_SECONDS, False
    while True:
        began = monotonic()
        try:
            with closing(_Tunnel(program, port)) as tunnel:
                yield await tunnel.opened()
                has_worked = True
                await tunnel.ended()
            news = "The tunnel has closed, and players are cut off. Opening a new one."
        except (Refusal, OSError) as failure:
            if not has_worked:
                raise
            news = f"{failure}\nThe game is safe, and Tabletale will keep trying."
        if monotonic() - began > LONGEST_PAUSE_SECONDS:
            pause = FIRST_PAUSE_SECONDS
        # Ctrl-C reaches cloudflared too, which is no news: by now this has been cancelled.
        await asyncio.sleep(FIRST_PAUSE_SECONDS / 2)
        on_down()
        log.warning("%s", news.replace("\n", " "))
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


class _Tunnel:
    """One run of cloudflared. A thread reads it, since the loop on Windows has no subprocesses."""

    def __init__(self, program: str, port: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._guard = subprocess.Popen(
            [sys.executable, "-I", "-S", guard.__file__, program, *cloudflared.arguments(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=cloudflared.environment(),
            encoding="utf-8",
            errors="replace",
        )
        Thread(target=self._read, name="cloudflared", daemon=True).start()

    def _read(self) -> None:
        assert self._guard.stdout
        with self._guard.stdout as output, suppress(RuntimeError):  # The loop has closed.
            for line in output:
                self._loop.call_soon_threadsafe(
                    self._lines.put_nowait, line.strip()[:_LONGEST_LINE]
                )
            self._loop.call_soon_threadsafe(self._lines.put_nowait, None)

    async def opened(self) -> str:
        """Its address, once Cloudflare passes requests on."""
        address, complaints = None, deque[str](maxlen=20)
        why = "cloudflared stopped."
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                while (line := await self._lines.get()) is not None:
                    if found := cloudflared.ADDRESS.search(line):
                        address = found[1]
                    elif address and cloudflared.CONNECTED in line:
                        return address
                    elif cloudflared.is_complaint(line):
                        complaints.append(line)
        except TimeoutError:
            why = f"cloudflared did not connect in {OPENING_SECONDS} seconds."
        why = cloudflared.explain(list(complaints), why)
        raise Refusal("no_tunnel", f"There is no address to share. {why}")

    async def ended(self) -> None:
        """It mends a short break by itself, and keeps its address."""
        while (line := await self._lines.get()) is not None and cloudflared.FORGOTTEN not in line:
            if cloudflared.is_complaint(line):
                log.info("cloudflared: %s", line)

    def close(self) -> None:
        assert self._guard.stdin
        self._guard.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._guard.wait(timeout=2)
