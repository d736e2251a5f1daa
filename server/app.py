"""Wires a server together. It runs for the length of an `async with`."""

import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from websockets.http11 import Request, Response

from tabletale.data.store.host_file import Host, announce_host
from tabletale.data.store.location import Location, open_store, shared_address
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Bases, HostLink, base_url
from tabletale.server.host.bin import tending_bin
from tabletale.server.host.endpoint import serve_host
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.log.tokens import new_token
from tabletale.server.net import http
from tabletale.server.net.endpoint import serve_session
from tabletale.server.net.handshake import Handler
from tabletale.server.net.listener import accept, listen, local_base, shared_base
from tabletale.server.net.metrics import PATH as METRICS_PATH
from tabletale.server.net.metrics import Metrics
from tabletale.server.net.peers import Peer, Peers
from tabletale.server.ops.backups import ClusterBackups, FileBackups
from tabletale.server.ops.limits import DEFAULT_HOST, Limits
from tabletale.server.ops.loop_runtime import LoopRuntime
from tabletale.server.session.sessions import Sessions

if TYPE_CHECKING:
    from tabletale.server.cluster.member import Member


@dataclass(frozen=True)
class Server:
    port: int
    host_link: HostLink
    hosting: Hosting
    sessions: Sessions
    member: "Member | None"
    """None unless the database is PostgreSQL, which makes it one of a cluster."""

    @property
    def base(self) -> str:
        return self.hosting.bases.own

    async def ask(self, operation: Operation) -> dict[str, Any]:
        """Runs one of the host's operations, such as `New(seed="x")`."""
        return await operation.run(self.hosting)


@asynccontextmanager
async def serving(
    location: Location,
    host: str = DEFAULT_HOST,
    port: int = 0,
    *,
    limits: Limits = Limits(),  # noqa: B008
    files: Mapping[str, http.File] = {},
    public_url: str | None = None,
    metrics_token: str | None = None,
    tls: ssl.SSLContext | None = None,
    advertise: str | None = None,
    lan_address: str | None = None,
    tunnelled: bool = False,
) -> AsyncIterator[Server]:
    """Serves every session in the database. Port 0 takes a free one.

    `files` maps paths to what is served there. Leaving finishes the commits that are under way,
    and waits no more than a moment for any client. On PostgreSQL, `advertise` is where the other
    servers reach this one, if not at its own host and port.

    A `lan_address` goes in every link but the host's and the GM's, which stay on loopback. If
    `tunnelled`, the caller gives `sessions.share_at` each address to the same end.
    """
    async with AsyncExitStack() as stack:
        if advertise and not shared_address(location):
            raise Refusal("bad_option", "--advertise is for a cluster, whose --db is PostgreSQL.")
        if advertise and tls and not advertise.startswith("https:"):
            raise Refusal("bad_url", "With --tls-cert, --advertise must start with https://.")
        # The port comes first, so that a busy one leaves no database behind.
        listener = stack.enter_context(listen(host, port))
        port = listener.getsockname()[1]
        store = stack.enter_context(closing(open_store(location)))
        own = shared_base(host, port, secure=bool(tls))
        backups = (ClusterBackups if shared_address(location) else FileBackups)(store, location)
        stack.push_async_callback(backups.close)  # Runs after the last commit.
        runtime = LoopRuntime(store, backups)
        stack.push_async_callback(runtime.close)
        bases = Bases.at(public_url or own)
        if lan_address:
            bases = Bases(local_base(host, port), base_url(lan_address, port))
        hosting = Hosting(store, runtime, bases)
        server = await stack.enter_async_context(
            _server(location, port, advertise or own, tls, hosting, limits)
        )
        stack.enter_context(tending_bin(runtime))
        peers = Peers(limits, runtime.counters)
        stack.push_async_callback(peers.stop)
        stack.callback(server.sessions.close)  # Runs first, so that each client is told why.
        metrics = Metrics(
            peers.counters,
            server.sessions,
            peers.admission,
            metrics_token,
            proxied=tunnelled or bool(public_url),
        )
        route = partial(_route, server, files, metrics)
        local = local_base(host, port)
        if tls and not server.member:
            # A certificate seldom names the loopback address, which commands such as `new` dial.
            plain = stack.enter_context(listen(DEFAULT_HOST, 0))
            local = local_base(DEFAULT_HOST, plain.getsockname()[1])
            stack.enter_context(closing(await accept(plain, None, peers, route)))
        stack.enter_context(closing(await accept(listener, tls, peers, route)))
        if server.member:
            # Runs first of all, so that clients who reconnect elsewhere find their sessions free.
            stack.push_async_callback(server.member.leave)
        else:
            stack.enter_context(announce_host(location, Host(local, server.host_link.token)))
        yield server


@asynccontextmanager
async def _server(
    location: Location,
    port: int,
    address: str,
    tls: ssl.SSLContext | None,
    hosting: Hosting,
    limits: Limits,
) -> AsyncIterator[Server]:
    reader, runtime, bases, _ = hosting
    if database := shared_address(location):
        from tabletale.server.cluster.member import join_cluster

        async with join_cluster(database, address, tls, hosting, limits) as member:
            hosting = hosting._replace(sessions=member.sessions)
            yield Server(
                port, HostLink(bases.own, member.host_token), hosting, member.sessions, member
            )
    else:
        with closing(Sessions(reader, runtime, limits, bases)) as sessions:
            hosting = hosting._replace(sessions=sessions)
            yield Server(port, HostLink(bases.own, new_token()), hosting, sessions, None)


def _route(
    server: Server, files: Mapping[str, http.File], metrics: Metrics, peer: Peer, request: Request
) -> Response | Handler:
    member, admission, path = server.member, peer.peers.admission, http.path_of(request)
    if request.method == "GET" and path == METRICS_PATH:
        return metrics.respond(peer.address, request)
    if member and (response := member.screen(request)):
        return response
    forwarded = bool(member and member.is_forwarded(request))
    if forwarded or admission.is_proxy(peer.ip):
        peer.count_as_forwarded(request)
    if response := http.respond(request, files, server.hosting.bases.shared):
        return response
    if not (found := http.SESSION_PATH.fullmatch(path)):
        token = server.host_link.token
        return partial(serve_host, hosting=server.hosting, token=token, admission=admission)
    id = unquote(found[1])
    if member:
        return partial(member.serve_session, id=id, peers=peer.peers, forwarded=forwarded)
    return partial(serve_session, id=id, sessions=server.sessions, admission=admission)
