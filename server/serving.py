"""A whole server, for as long as an `async with` lasts."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from tabletale.data.store.host_file import Host, announce_host
from tabletale.data.store.location import Location, open_store, shared_address
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import choose
from tabletale.protocol.links import HostLink
from tabletale.server import web
from tabletale.server.door import CLOSE_SECONDS, Connection, Door
from tabletale.server.host.desk import attend
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.limits import DEFAULT_HOST, Limits
from tabletale.server.listening import listen, local_base, shared_base
from tabletale.server.metrics import PATH as METRICS_PATH
from tabletale.server.metrics import Metrics
from tabletale.server.runtime import LoopRuntime
from tabletale.server.sessions import Sessions
from tabletale.server.sockets import Socket, play
from tabletale.server.tokens import new_token

if TYPE_CHECKING:
    from tabletale.server.cluster.member import Member

# Port scans and dropped connections are not the operator's news, and a debug log would show tokens.
_quiet = logging.getLogger("tabletale.server.websockets")
_quiet.setLevel(logging.WARNING)


@dataclass(frozen=True)
class Server:
    port: int
    host_link: HostLink
    hosting: Hosting
    sessions: Sessions
    member: "Member | None"
    """Its part in a cluster, if its database is shared."""

    @property
    def base(self) -> str:
        return self.hosting.base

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
    files: Mapping[str, web.File] = {},
    public_url: str | None = None,
    metrics_token: str | None = None,
    tls: ssl.SSLContext | None = None,
    advertise: str | None = None,
) -> AsyncIterator[Server]:
    """Serves every session in the database. Port 0 takes a free one.

    `files` maps paths to what is served there. Leaving finishes the commits that are under way,
    and waits no more than a moment for any client. On PostgreSQL, `advertise` is where the other
    servers reach this one, if not at its own host and port.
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
        runtime = LoopRuntime(store)
        stack.push_async_callback(runtime.close)
        hosting = Hosting(store, runtime, public_url or own)
        server = await stack.enter_async_context(
            _running(location, port, advertise or own, tls, hosting, limits)
        )
        door = Door(limits, runtime.tally)
        metrics = Metrics(
            door.tally, server.sessions, door.gate, metrics_token, proxied=bool(public_url)
        )
        accepting = partial(_accepting, server=server, door=door, files=files, metrics=metrics)
        local = local_base(host, port)
        if tls and not server.member:
            # A certificate seldom names the loopback address, which commands such as `new` dial.
            plain = stack.enter_context(listen(DEFAULT_HOST, 0))
            local = local_base(DEFAULT_HOST, plain.getsockname()[1])
            await stack.enter_async_context(accepting(plain, None))
        await stack.enter_async_context(accepting(listener, tls))
        if server.member:
            # First of all, so that the clients who are sent away find their sessions free.
            stack.push_async_callback(server.member.leave)
        else:
            stack.enter_context(announce_host(location, Host(local, server.host_link.token)))
        yield server


@asynccontextmanager
async def _running(
    location: Location,
    port: int,
    address: str,
    tls: ssl.SSLContext | None,
    hosting: Hosting,
    limits: Limits,
) -> AsyncIterator[Server]:
    reader, runtime, base = hosting
    if database := shared_address(location):
        from tabletale.server.cluster.member import joining

        async with joining(database, address, tls, hosting, limits) as member:
            yield Server(port, HostLink(base, member.host_token), hosting, member.sessions, member)
    else:
        with closing(Sessions(reader, runtime, limits, base)) as sessions:
            yield Server(port, HostLink(base, new_token()), hosting, sessions, None)


@asynccontextmanager
async def _accepting(
    listener: socket.socket,
    tls: ssl.SSLContext | None,
    server: Server,
    door: Door,
    files: Mapping[str, web.File],
    metrics: Metrics,
) -> AsyncIterator[None]:
    def respond(connection: ServerConnection, request: Request) -> Response | None:
        assert isinstance(connection, Connection)
        if request.method == "GET" and web.path_of(request) == METRICS_PATH:
            return metrics.respond(connection, request)
        if server.member and (response := server.member.screen(connection, request)):
            return response
        if connection.is_proxy:
            connection.stand_in(request)
        return web.respond(request, files, server.base)

    async def handle(connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        assert connection.request is not None
        found = web.SESSION_SOCKET.fullmatch(web.path_of(connection.request))
        if connection.unwelcome:
            Socket(connection).turn_away(connection.unwelcome)
        elif not found:
            await attend(Socket(connection), server.hosting, server.host_link.token, door.gate)
        elif server.member:
            await server.member.play(connection, unquote(found[1]))
        else:
            await play(Socket(connection), unquote(found[1]), server.sessions, door)

    async with serve(
        handle,
        sock=listener,
        ssl=tls,
        backlog=1024,
        create_connection=cast("type[Connection]", partial(Connection, door)),
        process_request=respond,
        select_subprotocol=_select_subprotocol,
        compression=None,
        server_header=None,
        open_timeout=door.limits.hello_seconds,
        max_size=door.limits.oversize_bytes,
        close_timeout=CLOSE_SECONDS,
        logger=_quiet,
    ) as sockets:
        try:
            yield
        finally:
            server.sessions.close()
            sockets.close()
            closed = asyncio.create_task(sockets.wait_closed())
            await asyncio.wait([closed], timeout=CLOSE_SECONDS / 2)
            for connection in list(door.connections):
                connection.cut_off()
            for handler in sockets.handler_tasks:
                handler.cancel()
            await closed


def _select_subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    codec = choose(offered)
    return Subprotocol(codec.subprotocol) if codec else None
