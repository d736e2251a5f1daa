"""The sessions that are in memory: loaded on the first connection, and dropped when idle."""

import asyncio
import logging

from tabletale.data.entries import Damaged
from tabletale.data.store.interface import Reader
from tabletale.protocol.links import Bases
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.loop_runtime import LoopRuntime
from tabletale.server.ops.refusals import unavailable
from tabletale.server.ops.runtime import Runtime
from tabletale.server.ops.uploads import UploadSpace
from tabletale.server.session.journal import Journal
from tabletale.server.session.live import LiveSession
from tabletale.server.session.quota import DiskQuota, QuotaRuntime

STOPPING = "The server is stopping. Reconnect when it is back."

log = logging.getLogger(__name__)


class Sessions:
    def __init__(self, reader: Reader, runtime: LoopRuntime, limits: Limits, bases: Bases) -> None:
        self._reader = reader
        self._runtime = runtime
        self._limits = limits
        self._bases = bases
        self._live: dict[str, LiveSession] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._idle: set[str] = set()
        self._quotas: dict[str, DiskQuota] = {}
        """Kept after a session leaves memory, so that a short absence does not reset one."""
        self.upload_space = UploadSpace(limits.server_file_bytes)
        self._closed = False
        self._sweeper = asyncio.create_task(self._sweep())

    def __len__(self) -> int:
        return len(self._live)

    def __contains__(self, id: str) -> bool:
        return id in self._live

    async def get(self, id: str) -> LiveSession:
        """The one live session of this id. Connect to it before awaiting anything else."""
        while (session := self._live.get(id)) is None or not session.is_open:
            if self._closed:
                raise unavailable(STOPPING)
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            await asyncio.shield(self._loading[id])
        self._idle.discard(id)
        return session

    async def _load(self, id: str) -> None:
        try:
            session = await self._open(id, self._runtime)
        except Damaged as damage:
            log.error("A session is damaged", extra={"session": id, "cause": damage.message})
            raise
        finally:
            del self._loading[id]
        if not self._closed:
            self._live[id] = session
            self._idle.discard(id)
            log.info("Session loaded", extra={"session": id, "seq": session.state.seq})

    async def _open(self, id: str, runtime: Runtime) -> LiveSession:
        quota = self._quotas.get(id) or DiskQuota(self._limits)
        metered = QuotaRuntime(runtime, quota)
        journal = await self._runtime.load(
            lambda: Journal(self._reader, id, metered, self._limits, self._bases)
        )
        self._quotas[id] = quota
        return LiveSession(journal, runtime, self._limits, quota, self.upload_space)

    async def _sweep(self) -> None:
        """Drops each session that nobody has asked for since the last sweep found it idle."""
        while True:
            await asyncio.sleep(self._limits.idle_seconds)
            idle = {id for id, session in self._live.items() if session.is_idle}
            for id in idle & self._idle:
                self._drop(id)
            self._idle = idle - self._idle
            for id in self._quotas.keys() - self._live.keys():
                if self._quotas[id].is_empty(self._runtime.now()):
                    del self._quotas[id]

    def _drop(self, id: str) -> None:
        self._live.pop(id).close("This session was idle. Reconnect.")
        log.info("Session left memory", extra={"session": id})

    def close(self) -> None:
        self._closed = True
        self._sweeper.cancel()
        self._close_all(STOPPING)

    def _close_all(self, why: str) -> None:
        while self._live:
            self._live.popitem()[1].close(why)
