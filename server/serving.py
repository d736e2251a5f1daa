"""A whole server, for as long as an `async with` lasts."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import Any, cast
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from tabletale.data.store.host_file import Host, announce_host
from tabletale.data.store.interface import Store
from tabletale.data.store.location import Location, open_store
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

# Port scans and dropped connections are not the operator's news, and a debug log would show tokens.
_quiet = logging.getLogger("tabletale.server.websockets")
_quiet.setLevel(logging.WARNING)


@dataclass(frozen=True)
class Server:
    port: int
    host_link: HostLink
    hosting: Hosting
    sessions: Sessions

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
) -> AsyncIterator[Server]:
    """Serves every session in the database. Port 0 takes a free one.

    `files` maps paths to what is served there. Leaving finishes the commits that are under way,
    and waits no more than a moment for any client.
    """
    async with AsyncExitStack() as stack:
        # The port comes first, so that a busy one leaves no database behind.
        listener = stack.enter_context(listen(host, port))
        port = listener.getsockname()[1]
        store = stack.enter_context(closing(open_store(location)))
        base = public_url or shared_base(host, port, secure=bool(tls))
        server = await stack.enter_async_context(_running(store, port, base, limits))
        door = Door(limits, server.hosting.runtime.tally)
        metrics = Metrics(
            door.tally, server.sessions, door.gate, metrics_token, proxied=bool(public_url)
        )
        accepting = partial(_accepting, server=server, door=door, files=files, metrics=metrics)
        local = local_base(host, port)
        if tls:
            # A certificate seldom names the loopback address, which commands such as `new` dial.
            plain = stack.enter_context(listen(DEFAULT_HOST, 0))
            local = local_base(DEFAULT_HOST, plain.getsockname()[1])
            await stack.enter_async_context(accepting(plain, None))
        await stack.enter_async_context(accepting(listener, tls))
        stack.enter_context(announce_host(location, Host(local, server.host_link.token)))
        yield server


@asynccontextmanager
async def _running(store: Store, port: int, base: str, limits: Limits) -> AsyncIterator[Server]:
    runtime = LoopRuntime(store)
    sessions = Sessions(store, runtime, limits, base)
    try:
        yield Server(port, HostLink(base, new_token()), Hosting(store, runtime, base), sessions)
    finally:
        sessions.close()
        await runtime.close()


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
        if request.method == "GET" and web.path_of(request) == METRICS_PATH:
            return metrics.respond(cast("Connection", connection), request)
        return web.respond(request, files, server.base)

    async def handle(connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        assert connection.request is not None
        link = Socket(connection)
        if connection.unwelcome:
            link.turn_away(connection.unwelcome)
        elif found := web.SESSION_SOCKET.fullmatch(web.path_of(connection.request)):
            await play(link, unquote(found[1]), server.sessions, door)
        else:
            await attend(link, server.hosting, server.host_link.token, door.gate)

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
        max_queue=4,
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
