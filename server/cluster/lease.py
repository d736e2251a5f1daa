"""This server's lease: renews it, notices when it may have expired, and takes a new one."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import TypeVar

from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.postgres.leases import Leases
from tabletale.data.store.records import Lease
from tabletale.domain.kernel.record import replace
from tabletale.server.log.tokens import new_token

T = TypeVar("T")

_RENEWALS = 6
"""How many times a lease is renewed within its own length."""

log = logging.getLogger(__name__)

if sys.platform == "linux":
    # Unlike the monotonic clock, this one counts the time for which the machine was suspended.
    _clock = partial(time.clock_gettime, time.CLOCK_BOOTTIME)
else:
    _clock = time.monotonic


@dataclass
class _Term:
    """The state of one lease, shared by the event loop and the renewing thread."""

    deadline: float
    """Counted from before the last renewal was sent, so it is earlier than the database's."""
    heartbeat: float
    """When the event loop last showed that it is running."""
    over: Event = field(default_factory=Event)

    @property
    def holds(self) -> bool:
        return _clock() < self.deadline and not self.over.is_set()


class LeaseKeeper:
    """A thread renews the lease, or a busy server would lose it and overload its successor too.

    It stops renewing if the event loop has been stuck for the length of a lease.
    """

    def __init__(self, leases: Leases, lease: Lease, seconds: float) -> None:
        """Each lease that it takes is like `lease`, with a new id."""
        self.lease = lease
        self.seconds = seconds
        self._leases = leases
        self._term = _Term(0, 0)
        self._watchers: dict[str, set[Callable[[], None]]] = {}
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "tabletale-lease")
        self._task: asyncio.Task[None] | None = None

    @property
    def holds(self) -> bool:
        return self._term.holds

    async def begin(self, on_expiry: Callable[[], None]) -> None:
        """`on_expiry` must drop every session. It is called between one lease and the next."""
        await self._take()
        self._task = asyncio.create_task(self._keep(on_expiry))

    async def end(self) -> None:
        """Releases the lease. If the database cannot be reached, it is left to expire."""
        self._term.over.set()
        if self._task:
            self._task.cancel()
        with suppress(StoreFailure, TimeoutError):
            async with asyncio.timeout(self.seconds):
                await self._call(partial(self._leases.give_up, self.lease))
        self._thread.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def watching(self, other: Lease, on_end: Callable[[], None]) -> Iterator[None]:
        """Calls `on_end` if another server's lease ends, or our own does."""
        watchers = self._watchers.setdefault(other.id, set())
        watchers.add(on_end)
        try:
            yield
        finally:
            watchers.discard(on_end)

    async def _keep(self, on_expiry: Callable[[], None]) -> None:
        pause = self.seconds / _RENEWALS
        while True:
            term = self._term
            while term.holds:
                term.heartbeat = _clock()
                await asyncio.sleep(min(pause, term.deadline - term.heartbeat))
            term.over.set()
            log.error("The lease ran out, so this server has dropped its sessions")
            on_expiry()
            self._notify(set(self._watchers))
            while self._term is term:
                try:
                    await self._take()
                except StoreFailure:
                    await asyncio.sleep(pause)
            log.warning("This server has a lease again")

    async def _take(self) -> None:
        await self._call(partial(self._leases.give_up, self.lease))
        self.lease, sent = replace(self.lease, id=new_token()), _clock()
        await self._call(partial(self._leases.take, self.lease, self.seconds))
        self._term = _Term(sent + self.seconds, _clock())
        self._thread.submit(self._renew_until_over, self.lease, self._term)

    def _notify(self, ended: set[str]) -> None:
        for id in ended:
            for on_end in list(self._watchers.pop(id, ())):
                on_end()

    async def _call(self, work: Callable[[], T]) -> T:
        return await self._loop.run_in_executor(self._thread, work)

    # The rest runs on the thread.

    def _renew_until_over(self, lease: Lease, term: _Term) -> None:
        while not term.over.wait(self.seconds / _RENEWALS) and term.holds:
            if _clock() - term.heartbeat < self.seconds:
                try:
                    self._renew(lease, term)
                except StoreFailure as failure:
                    log.warning("The lease was not renewed", extra={"cause": failure.cause})
        term.over.set()

    def _renew(self, lease: Lease, term: _Term) -> None:
        # A lease that is first watched during the renewal may be newer than its answer.
        watched, sent = set(self._watchers), _clock()
        held = self._leases.renew(lease, self.seconds)
        # A renewal that is answered late may have been committed after another server's claim.
        if term.holds and lease.id in held:
            term.deadline = sent + self.seconds
            self._loop.call_soon_threadsafe(self._notify, watched - held)
        else:
            term.over.set()
