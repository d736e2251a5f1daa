"""One server of a cluster: it serves a session itself, or forwards the client to its owner."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from http import HTTPStatus

from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from tabletale.data.store.postgres.address import Address
from tabletale.data.store.postgres.leases import Leases
from tabletale.data.store.records import Lease
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.frames import Hello
from tabletale.server.cluster.certificates import certificate_in
from tabletale.server.cluster.forwarding import LEASE_HEADER, UNREACHABLE, Upstream, dial, relay
from tabletale.server.cluster.lease import LeaseKeeper
from tabletale.server.cluster.ownership import OwnedElsewhere, OwnedSessions
from tabletale.server.host.operation import Hosting
from tabletale.server.log.tokens import is_token, new_token
from tabletale.server.net.connection import Connection
from tabletale.server.net.endpoint import attach, authenticate
from tabletale.server.net.http import HEALTH_PATH, File, path_of, response
from tabletale.server.net.peers import Peers
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.refusals import database_unreachable, refusal_for, unavailable
from tabletale.server.session.live import LiveSession

_MOVING = "This session is moving to another server. Try again in a moment."
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 0.5

log = logging.getLogger(__name__)


@asynccontextmanager
async def join_cluster(
    database: Address, address: str, tls: ssl.SSLContext | None, hosting: Hosting, limits: Limits
) -> AsyncIterator["Member"]:
    """`address` is where the other servers reach this one."""
    with closing(Leases(database)) as leases:
        host_token = leases.host_token(new_token())
        lease = Lease("", address, hosting.bases.shared, certificate_in(tls) if tls else None)
        keeper = LeaseKeeper(leases, lease, limits.lease_seconds)
        sessions = OwnedSessions(hosting.reader, hosting.runtime, limits, leases, keeper)
        member = Member(sessions, keeper, host_token)
        try:
            await keeper.begin(sessions.drop_all)
            yield member
        finally:
            await member.leave()


class Member:
    def __init__(self, sessions: OwnedSessions, keeper: LeaseKeeper, host_token: str) -> None:
        self.sessions = sessions
        self.host_token = host_token
        self._keeper = keeper
        self._left = False

    async def leave(self) -> None:
        """Gives up every session. A commit in flight is stored or fenced; its client retries."""
        if not self._left:
            self._left = True
            self.sessions.close()
            await self._keeper.end()

    def screen(self, request: Request) -> Response | None:
        """An error response if this server has no lease, or the request names another lease."""
        if path_of(request) == HEALTH_PATH and not self._keeper.holds:
            return response(request, HTTPStatus.SERVICE_UNAVAILABLE, File(b"no lease\n"))
        given = request.headers.get_all(LEASE_HEADER)
        if given and not (given[0].isascii() and is_token(given[0], self._keeper.lease.id)):
            return response(request, HTTPStatus.MISDIRECTED_REQUEST, File(b"another lease\n"))
        return None

    def is_forwarded(self, request: Request) -> bool:
        """Whether a request that got past `screen` comes from another server."""
        return LEASE_HEADER in request.headers

    async def serve_session(
        self, connection: Connection, id: str, peers: Peers, forwarded: bool
    ) -> None:
        """Attaches the connection to the session `id`, or relays it to the owner until it ends."""
        connection.fence = self._fence
        try:
            hello = await connection.hello()
            found = await self._find(connection, hello, id, peers, forwarded)
        except ConnectionClosed:
            return
        except Exception as error:
            connection.reject(refusal_for(error, "finding a session", session=id))
            return
        if isinstance(found, LiveSession):
            attach(connection, hello, found)
        else:
            lease, owner = found
            peers.counters.forwarded += 1
            # A frozen owner never closes the connection, so abort it when its lease ends.
            with self._keeper.watching(lease, owner.abort):
                await relay(connection, hello, owner)

    def _fence(self) -> Refusal | None:
        """A server that wakes from a freeze may read its sockets before it notices the time.

        The epoch stops it from writing. This stops it from answering from stale state.
        """
        return None if self._keeper.holds else database_unreachable()

    async def _find(
        self, connection: Connection, hello: Hello, id: str, peers: Peers, forwarded: bool
    ) -> LiveSession | tuple[Lease, Upstream]:
        """Waits here for a dead owner's lease to expire, since a refused client would back off."""
        address = connection.address
        clock, lease_seconds = asyncio.get_running_loop().time, self._keeper.seconds
        deadline, pause = clock() + 1.5 * lease_seconds, _FIRST_PAUSE
        cause = "it keeps changing hands"
        while True:
            try:
                return await authenticate(hello, id, address, self.sessions, peers.admission)
            except OwnedElsewhere as elsewhere:
                lease = elsewhere.owner
            # A connection is never forwarded twice, so there can be no loop.
            if forwarded or not connection.is_open:
                raise unavailable(_MOVING)
            if lease:
                try:
                    return lease, await dial(lease, id, connection, lease_seconds / 4)
                except UNREACHABLE as error:
                    cause = f"{lease.address}: {error}"
            if clock() > deadline:
                fields = {"session": id, "cause": cause}
                log.error("An owner cannot be reached; check its --advertise", extra=fields)
                raise unavailable(_MOVING)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
