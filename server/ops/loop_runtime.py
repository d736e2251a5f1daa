"""The real `Runtime`: the event loop, the group commit, and pools of threads."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractAsyncContextManager
from typing import TypeVar
from weakref import WeakValueDictionary

from tabletale.data.store.commits import Committer, Done
from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.interface import Store
from tabletale.data.store.records import Append, Snapshot
from tabletale.server.ops.backups import Backups
from tabletale.server.ops.counters import Counters
from tabletale.server.ops.runtime import Pool
from tabletale.server.ops.time_slices import TimeSlices

T = TypeVar("T")

_CLOSING_SECONDS = 0.5
_THREADS: dict[Pool, int] = {"quick": 4, "slow": 4, "heavy": 128, "files": 4}
_HEAVY_PER_SESSION = 4
"""Reads under way at once. More wait, so that no session takes all the threads."""

log = logging.getLogger(__name__)


def now() -> int:
    return time.time_ns() // 1_000_000


class LoopRuntime:
    """The only writer of `store` until it is closed. Make it and call it on the event loop."""

    def __init__(self, store: Store, backups: Backups | None = None) -> None:
        self.counters = Counters()
        self.backups = backups
        """None unless this serves a file. It is told of the errors that reads meet."""
        self._loop = asyncio.get_running_loop()
        self._committer = Committer(store)
        self._pools = {
            pool: ThreadPoolExecutor(size, f"tabletale-{pool}") for pool, size in _THREADS.items()
        }
        self._saving: set[asyncio.Task[None]] = set()
        self._reading: set[asyncio.Task[None]] = set()
        self._slices = TimeSlices()
        self._quotas = WeakValueDictionary[str, asyncio.Semaphore]()
        self._file_turns = WeakValueDictionary[str, asyncio.Lock]()
        self._closed = False

    now = staticmethod(now)

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        self._loop.call_later(seconds, then)

    def commit(self, append: Append, done: Done) -> None:
        try:
            self._committer.submit(append, done)
        except StoreFailure as failure:
            self._loop.call_soon(done, failure)

    def save(self, snapshot: Snapshot) -> None:
        task = self._loop.create_task(self._save(snapshot))
        self._saving.add(task)
        task.add_done_callback(self._saving.discard)

    async def _save(self, snapshot: Snapshot) -> None:
        try:
            await self.write(lambda store: store.save_snapshot(snapshot))
        except StoreFailure as failure:
            fields = {"session": snapshot.session, "cause": failure.message}
            log.warning("A snapshot was not saved", extra=fields)

    def offload(
        self,
        work: Callable[[], T],
        done: Callable[[T | Exception], None],
        *,
        pool: Pool = "quick",
        session: str = "",
    ) -> None:
        def attempt() -> None:
            outcome: T | Exception
            try:
                outcome = self._watched(work)
            except Exception as error:
                outcome = error
            if not self._closed:
                self._loop.call_soon_threadsafe(done, outcome)

        if self._closed:
            return
        if pool in ("heavy", "files"):
            run = self._in_slices if pool == "heavy" else self._in_turn
            task = self._loop.create_task(run(session, attempt))
            self._reading.add(task)
            task.add_done_callback(self._reading.discard)
        else:
            self._pools[pool].submit(attempt)

    async def read(self, work: Callable[[], T], *, heavy: bool = False) -> T:
        """`offload`, for a coroutine. The host's heavy reads count as those of one session."""
        if heavy:
            return await self._in_slices("", work)
        return await self._loop.run_in_executor(self._pools["quick"], work)

    async def _in_slices(self, session: str, work: Callable[[], T]) -> T:
        async with self._quotas.setdefault(session, asyncio.Semaphore(_HEAVY_PER_SESSION)):
            pool = self._pools["heavy"]
            return await self._loop.run_in_executor(pool, self._slices.run, session, work)

    async def _in_turn(self, session: str, work: Callable[[], T]) -> T:
        async with self._file_turns.setdefault(session, asyncio.Lock()):
            return await self._loop.run_in_executor(self._pools["files"], work)

    async def load(self, work: Callable[[], T]) -> T:
        """`read`, in the slow pool."""
        return await self._loop.run_in_executor(self._pools["slow"], self._watched, work)

    def _watched(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Exception as error:
            if self.backups:
                self.backups.notice(error)
            raise

    async def write(self, job: Callable[[Store], T]) -> T:
        """Any write but an append. Play waits for it, so keep each job short."""
        return await self._committer.run(job)

    def staging(
        self, session: str, attachments: Mapping[str, bytes]
    ) -> AbstractAsyncContextManager[None]:
        """Stores attachments a little at a time, for a `write` within the block to commit."""
        return self._committer.staging(session, attachments)

    def write_and_wait(self, job: Callable[[Store], T]) -> T:
        written: Future[T] | None = None
        # A loop that has stopped never answers, and a thread that waits keeps the process alive.
        while not self._closed:
            written = written or asyncio.run_coroutine_threadsafe(self.write(job), self._loop)
            if wait([written], _CLOSING_SECONDS).done:
                return written.result()
        raise StoreFailure("store_closed", "The server is stopping; try again when it is back.")

    async def close(self) -> None:
        """Finishes the writes that were asked for, and drops heavy reads and those not begun."""
        self._closed = True
        self._slices.close()
        for task in self._reading:
            task.cancel()
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
        await asyncio.gather(*self._saving)
        await self._committer.close()
