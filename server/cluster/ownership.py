"""The sessions that this server owns: each is claimed before it is loaded, and freed when idle."""

import asyncio
from contextlib import suppress
from functools import partial

from tabletale.data.store.commits import Done
from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.interface import Reader
from tabletale.data.store.postgres.leases import Leases
from tabletale.data.store.records import Append, Lease, Snapshot
from tabletale.domain.kernel.record import replace
from tabletale.protocol.links import Bases
from tabletale.server.cluster.lease import LeaseKeeper
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.loop_runtime import LoopRuntime
from tabletale.server.ops.refusals import database_unreachable
from tabletale.server.ops.runtime import Runtime
from tabletale.server.session.live import LiveSession
from tabletale.server.session.sessions import CHANGED, Sessions

_WATCH_SECONDS = 1


class OwnedElsewhere(Exception):
    """Another server owns the session. With no `owner`, it is changing hands."""

    def __init__(self, owner: Lease | None) -> None:
        self.owner = owner


class OwnedSessions(Sessions):
    """`get` may also raise `OwnedElsewhere`."""

    def __init__(
        self,
        reader: Reader,
        runtime: LoopRuntime,
        limits: Limits,
        leases: Leases,
        keeper: LeaseKeeper,
    ) -> None:
        super().__init__(reader, runtime, limits, Bases.at(keeper.lease.base))
        self._leases = leases
        self._keeper = keeper
        self._epochs: dict[str, int] = {}
        self._watcher = asyncio.create_task(self._watch())

    def close(self) -> None:
        self._watcher.cancel()
        super().close()

    def drop_all(self) -> None:
        self._runtime.counters.lost_leases += 1
        self._epochs.clear()
        self._close_all(database_unreachable().message)

    async def _open(self, id: str, runtime: Runtime) -> LiveSession:
        lease = self._keeper.lease
        self._require(lease)
        ownership = await self._runtime.read(partial(self._leases.claim, id, lease))
        if ownership is None:
            await self._runtime.read(partial(self._require_active, id))
            raise OwnedElsewhere(None)  # It has come back since the claim.
        if ownership.owner != lease:
            raise OwnedElsewhere(ownership.owner)
        session = await super()._open(id, _Fenced(runtime, self._keeper, ownership.epoch))
        self._require(lease)
        self._epochs[id] = ownership.epoch
        return session

    async def _watch(self) -> None:
        """Drops the sessions that the host has changed from elsewhere. They are fenced already."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if claimed := dict(self._epochs):
                with suppress(StoreFailure):
                    for id in await self._runtime.read(partial(self._leases.recalled, claimed)):
                        if self._epochs.get(id) == claimed[id]:
                            self._drop(id, CHANGED)

    def _drop(self, id: str, why: str) -> None:
        super()._drop(id, why)
        # If this fails, the others keep forwarding its clients here, and it is claimed again.
        release = partial(self._leases.release, id, self._epochs.pop(id))
        self._runtime.offload(release, lambda _: None)

    def _require(self, lease: Lease) -> None:
        if not self._keeper.holds or self._keeper.lease != lease:
            raise database_unreachable()


class _Fenced:
    """A `Runtime` that stamps each commit with its claim's epoch, so that a stale one fails."""

    def __init__(self, runtime: Runtime, keeper: LeaseKeeper, epoch: int) -> None:
        self.counters = runtime.counters
        self.now = runtime.now
        self.later = runtime.later
        self.offload = runtime.offload
        self.write_and_wait = runtime.write_and_wait
        self._runtime = runtime
        self._keeper = keeper
        self._epoch = epoch

    def commit(self, append: Append, done: Done) -> None:
        self._runtime.commit(replace(append, epoch=self._epoch), done)

    def save(self, snapshot: Snapshot) -> None:
        if self._keeper.holds:
            self._runtime.save(snapshot)
