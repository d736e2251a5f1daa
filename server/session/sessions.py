"""The sessions that are in memory: loaded on the first connection, and dropped when idle."""

import asyncio
import logging

from tabletale.data.entries import Damaged
from tabletale.data.store.interface import Reader
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Bases
from tabletale.server.log.tokens import Tokens
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.loop_runtime import LoopRuntime
from tabletale.server.ops.refusals import unavailable, unknown_session
from tabletale.server.ops.runtime import Runtime
from tabletale.server.ops.uploads import UploadSpace
from tabletale.server.session.journal import Journal
from tabletale.server.session.live import LiveSession
from tabletale.server.session.quota import DiskQuota, QuotaRuntime

STOPPING = "The server is stopping. Reconnect when it is back."
CHANGED = "The host has changed this session. Reconnect."
_PUT_AWAY = {
    "archived": "The host has archived this session. This link works again if they bring it back.",
    "deleted": "The host has deleted this session. If that was a mistake, ask them to take it out "
    "of the bin, and this link will work again.",
}

log = logging.getLogger(__name__)


class PutAway(Refusal):
    """An archived or deleted session. It reads as unknown: `reason` is for a token's holder."""

    def __init__(self, status: str, tokens: Tokens) -> None:
        unknown = unknown_session()
        super().__init__(unknown.code, unknown.message)
        self.reason = Refusal(f"session_{status}", _PUT_AWAY[status])
        self.tokens = tokens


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

    def playing(self, id: str) -> LiveSession | None:
        """The live session, if it is in memory now."""
        session = self._live.get(id)
        return session if session and session.is_open else None

    def share_at(self, address: str | None) -> None:
        """Sets the players' address, and tells each owner. None says that the last one is down."""
        self._bases.shared = address or self._bases.shared
        self._bases.is_down = not address
        for session in self._live.values():
            session.tell_reach()

    async def evict(self, id: str) -> None:
        """Call it after changing a session in the store. Its clients reconnect, and learn how."""
        if loading := self._loading.get(id):
            await asyncio.wait([loading])  # It may have read the store before the change.
        if id in self._live:
            self._drop(id, CHANGED)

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
        await self._runtime.read(lambda: self._require_active(id))
        quota = self._quotas.get(id) or DiskQuota(self._limits)
        metered = QuotaRuntime(runtime, quota)
        journal = await self._runtime.load(
            lambda: Journal(self._reader, id, metered, self._limits, self._bases)
        )
        self._quotas[id] = quota
        return LiveSession(journal, runtime, self._limits, quota, self.upload_space)

    def _require_active(self, id: str) -> None:
        info = self._reader.session(id)
        if info is None:
            raise unknown_session()
        if info.status != "active":
            raise PutAway(info.status, Tokens(self._bases, id, self._reader.tokens(id), {}))

    async def _sweep(self) -> None:
        """Drops each session that nobody has asked for since the last sweep found it idle."""
        while True:
            await asyncio.sleep(self._limits.idle_seconds)
            idle = {id for id, session in self._live.items() if session.is_idle}
            for id in idle & self._idle:
                self._drop(id, "This session was idle. Reconnect.")
            self._idle = idle - self._idle
            for id in self._quotas.keys() - self._live.keys():
                if self._quotas[id].is_empty(self._runtime.now()):
                    del self._quotas[id]

    def _drop(self, id: str, why: str) -> None:
        self._live.pop(id).close(why)
        log.info("Session left memory", extra={"session": id})

    def close(self) -> None:
        self._closed = True
        self._sweeper.cancel()
        self._close_all(STOPPING)

    def _close_all(self, why: str) -> None:
        while self._live:
            self._live.popitem()[1].close(why)
