"""This server's lease: renewing it, knowing when it may have run out, and taking the next."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.postgres.leases import Leases
from tabletale.data.store.postgres.pool import cause_of
from tabletale.data.store.records import Lease
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.faults import unavailable
from tabletale.server.tokens import new_token

T = TypeVar("T")

_RENEWALS = 6
"""In the length of one lease."""

log = logging.getLogger(__name__)

if sys.platform == "linux":
    # Unlike the monotonic clock, this one counts the time for which the machine was suspended.
    _clock = partial(time.clock_gettime, time.CLOCK_BOOTTIME)
else:
    _clock = time.monotonic


def out_of_touch() -> Refusal:
    return unavailable("The server cannot reach its database just now. Try again in a moment.")


class Tenure:
    """Renewals start on the event loop, so a server whose loop is stuck loses its sessions."""

    def __init__(self, leases: Leases, lease: Lease, seconds: float) -> None:
        """Each lease that it takes is like `lease`, with a new id."""
        self.lease = lease
        self.seconds = seconds
        self._leases = leases
        self._deadline = 0.0
        self._watchers: dict[str, set[Callable[[], None]]] = {}
        self._thread = ThreadPoolExecutor(1, "tabletale-lease")
        self._keeper: asyncio.Task[None] | None = None

    @property
    def holds(self) -> bool:
        """Counted from before the last renewal was sent, so it ends before the database's count."""
        return _clock() < self._deadline

    async def begin(self, on_lapse: Callable[[], None]) -> None:
        """`on_lapse` must drop every session. It is called between one lease and the next."""
        await self._take()
        self._keeper = asyncio.create_task(self._keep(on_lapse))

    async def end(self) -> None:
        """Frees the sessions at once, or if the database is away, when the lease runs out."""
        self._deadline = 0
        if self._keeper:
            self._keeper.cancel()
        with suppress(StoreFailure, TimeoutError):
            async with asyncio.timeout(self.seconds):
                await self._call(partial(self._leases.give_up, self.lease))
        self._thread.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def watching(self, other: Lease, on_end: Callable[[], None]) -> Iterator[None]:
        """Calls `on_end` if another server's lease ends, or can no longer be known to hold."""
        watchers = self._watchers.setdefault(other.id, set())
        watchers.add(on_end)
        try:
            yield
        finally:
            watchers.discard(on_end)

    async def _keep(self, on_lapse: Callable[[], None]) -> None:
        while True:
            while await self._renew():
                pass
            self._deadline = 0
            log.error("The lease ran out, so this server has let go of its sessions")
            on_lapse()
            self._tell(set(self._watchers))
            while not self.holds:
                try:
                    await self._take()
                except StoreFailure:
                    await asyncio.sleep(self.seconds / _RENEWALS)
            log.warning("This server has a lease again")

    async def _take(self) -> None:
        await self._call(partial(self._leases.give_up, self.lease))
        self.lease, sent = replace(self.lease, id=new_token()), _clock()
        await self._call(partial(self._leases.take, self.lease, self.seconds))
        self._deadline = sent + self.seconds

    async def _renew(self) -> bool:
        """Waits for the next renewal, tries it, and says whether the lease still holds."""
        try:
            async with asyncio.timeout(self._deadline - _clock()):
                await asyncio.sleep(self.seconds / _RENEWALS)
                # A lease that is first watched during the renewal may be newer than its answer.
                watched, sent = set(self._watchers), _clock()
                held = await self._call(partial(self._leases.renew, self.lease, self.seconds))
        except TimeoutError:
            return False
        except StoreFailure as failure:
            log.warning("The lease was not renewed", extra={"cause": cause_of(failure)})
            return self.holds
        # A renewal that is answered late may have been committed after another server's claim.
        if not self.holds or self.lease.id not in held:
            return False
        self._deadline = sent + self.seconds
        self._tell(watched - held)
        return True

    def _tell(self, ended: set[str]) -> None:
        for id in ended:
            for on_end in list(self._watchers.pop(id)):
                on_end()

    async def _call(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)
