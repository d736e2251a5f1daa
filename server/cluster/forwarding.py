"""Forwards a client's connection to the server that owns its session, frame by frame."""

import asyncio
from contextlib import suppress
from typing import Any, cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.protocol import State
from websockets.typing import Subprotocol

from tabletale.data.store.records import Lease
from tabletale.protocol.frames import Hello
from tabletale.protocol.links import Link
from tabletale.server.cluster.certificates import trusting
from tabletale.server.net.admission import FORWARDED_FOR
from tabletale.server.net.connection import Connection
from tabletale.server.net.peers import CLOSE_SECONDS, library_log

LEASE_HEADER = "Tabletale-Lease"
"""The owner's lease. Only servers know its id, so the request's X-Forwarded-For is trusted."""
UNREACHABLE = (OSError, EOFError, WebSocketException)

_FINAL = (CloseCode.POLICY_VIOLATION, CloseCode.MESSAGE_TOO_BIG)


class Upstream(ClientConnection):
    """A connection to an owner. It can be aborted, since `close` may wait for a frozen one."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.__transport = cast("asyncio.Transport", transport)

    def abort(self) -> None:
        if self.state is not State.CLOSED:
            self.__transport.abort()


async def dial(owner: Lease, id: str, client: Connection, seconds: float) -> Upstream:
    """A connection to the owner on this client's behalf, or one of the `UNREACHABLE`.

    It has no Origin. This server has checked that, against a Host that the owner never sees.
    """
    pinned: dict[str, Any] = {"ssl": trusting(owner.certificate)} if owner.certificate else {}
    ip = client.address.partition("/")[0]
    upstream = await connect(
        Link(owner.address, id, "").socket_url,
        subprotocols=[Subprotocol(client.codec.subprotocol)],
        additional_headers={
            LEASE_HEADER: owner.id,
            FORWARDED_FOR: ip,
        },
        compression=None,
        proxy=None,
        open_timeout=seconds,
        ping_interval=None,  # The owner pings, and its lease says whether it is alive.
        close_timeout=CLOSE_SECONDS,
        max_size=None,
        max_queue=4,
        logger=library_log,
        create_connection=Upstream,
        **pinned,
    )
    return cast("Upstream", upstream)


async def relay(client: Connection, hello: Hello, owner: Upstream) -> None:
    """Copies frames both ways, with backpressure, until either end closes."""
    upward = asyncio.create_task(_upward(client, hello, owner))
    try:
        client.send(await owner.recv(decode=False))
        client.allow_uploads(True)  # The owner has checked the token, and knows who may send packs.
        while True:
            client.send(await owner.recv(decode=False))
            if client.is_full:
                await client.drained()  # Keepalive closes a client that has stopped reading.
    except ConnectionClosed as closed:
        code = closed.rcvd and closed.rcvd.code
        client.close_with(code if code in _FINAL else CloseCode.SERVICE_RESTART)
    finally:
        upward.cancel()
        owner.abort()


async def _upward(client: Connection, hello: Hello, owner: Upstream) -> None:
    with suppress(ConnectionClosed):
        await owner.send(client.codec.encode(hello))
        while True:
            client.answered()
            await owner.send(await client.receive())
    await owner.close()
