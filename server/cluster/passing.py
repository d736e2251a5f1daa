"""Passing a client's socket on to the server that owns its session, frame by frame."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.typing import Subprotocol

from tabletale.data.store.records import Lease
from tabletale.protocol.frames import Hello
from tabletale.protocol.links import Link
from tabletale.server.cluster.certificates import trusting
from tabletale.server.door import CLOSE_SECONDS, FORWARDED_FOR
from tabletale.server.sockets import Socket

LEASE_HEADER = "Tabletale-Lease"
"""The owner's lease. Only servers know it, so it also vouches for the client's address."""
UNREACHABLE = (OSError, EOFError, WebSocketException)

_FINAL = (CloseCode.POLICY_VIOLATION, CloseCode.MESSAGE_TOO_BIG)
_STALLED_SECONDS = 30

# A debug log would show tokens.
_quiet = logging.getLogger("tabletale.server.cluster.websockets")
_quiet.setLevel(logging.WARNING)


async def dial(owner: Lease, id: str, link: Socket, seconds: float) -> ClientConnection:
    """A socket to the owner on this client's behalf, or one of the `UNREACHABLE`.

    It has no Origin. This server has checked that, against a Host that the owner never sees.
    """
    pinned: dict[str, Any] = {"ssl": trusting(owner.certificate)} if owner.certificate else {}
    return await connect(
        Link(owner.address, id, "").socket_url,
        subprotocols=[Subprotocol(link.codec.subprotocol)],
        additional_headers={LEASE_HEADER: owner.id, FORWARDED_FOR: link.address.partition("/")[0]},
        compression=None,
        proxy=None,
        open_timeout=seconds,
        ping_interval=None,  # The owner pings, and its lease says whether it is alive.
        close_timeout=CLOSE_SECONDS,
        max_size=None,
        max_queue=4,
        logger=_quiet,
        **pinned,
    )


async def relay(link: Socket, hello: Hello, owner: ClientConnection) -> None:
    """Until either end closes. Each end is read only as fast as the other takes its frames."""
    upward = asyncio.create_task(_upward(link, hello, owner))
    try:
        link.send(await owner.recv(decode=False))
        link.take_uploads(True)  # The owner has checked the token, and knows who may send packs.
        while True:
            link.send(await owner.recv(decode=False))
            if link.is_full:
                await asyncio.wait_for(link.drained(), _STALLED_SECONDS)
    except ConnectionClosed as closed:
        code = closed.rcvd and closed.rcvd.code
        link.close_with(code if code in _FINAL else CloseCode.SERVICE_RESTART)
    except TimeoutError:
        link.close(come_back=True)
    finally:
        upward.cancel()
        if not owner.connection_lost_waiter.done():
            owner.transport.abort()


async def _upward(link: Socket, hello: Hello, owner: ClientConnection) -> None:
    with suppress(ConnectionClosed):
        await owner.send(link.codec.encode(hello))
        while True:
            link.answered()
            await owner.send(await link.receive())
    await owner.close()
