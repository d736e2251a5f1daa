"""One socket to a server: opening it, its frames as plain maps, and how long to wait to retry."""

import asyncio
import random
import ssl
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import cast

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, InvalidStatus, InvalidURI, WebSocketException
from websockets.protocol import State
from websockets.typing import Subprotocol

from tabletale.client.errors import Disconnected, Refused
from tabletale.client.proxies import proxy_for
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import Codec, Frame
from tabletale.protocol.frames import read_frame

DROPPED = (OSError, EOFError, WebSocketException)
"""What a failing network raises. Timeouts are among them, as `OSError`."""

_LARGEST_FRAME = 512 * 2**20
_PING_SECONDS = 10
_SILENT_PINGS = 2
_SILENT_PINGS_WHILE_SENDING = 5
"""Our pings wait behind a long message. The server's own come every 20 seconds meanwhile."""
_LONG_MESSAGE = 16 * 1024
_FIRST_DELAY, _LONGEST_DELAY = 0.05, 5.0


class Socket(ClientConnection):
    """Takes any bytes as a sign of life. The library's keepalive waits for a pong, which on a slow
    link is stuck behind a long message in either direction."""

    received = 0
    unanswered: Callable[[], int] = int
    """How many bytes have been sent that still wait for an answer."""

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)

    async def keep_alive(self) -> None:
        silent = 0
        await asyncio.sleep(_PING_SECONDS)
        while silent < self._patience():
            before = self.received
            with suppress(*DROPPED):
                async with asyncio.timeout(_PING_SECONDS):  # It waits for room to write.
                    await self.ping()
            await asyncio.sleep(_PING_SECONDS)
            silent = silent + 1 if self.received == before else 0
        if self.state is not State.CLOSED:
            self.transport.abort()

    def _patience(self) -> int:
        return _SILENT_PINGS_WHILE_SENDING if self.unanswered() > _LONG_MESSAGE else _SILENT_PINGS


@asynccontextmanager
async def dial(url: str, codec: Codec) -> AsyncIterator[Socket]:
    opened = await connect(
        url,
        subprotocols=[Subprotocol(codec.subprotocol)],
        compression=None,
        proxy=proxy_for(url),
        max_size=_LARGEST_FRAME,
        ping_interval=None,
        close_timeout=1,
        create_connection=Socket,
    )
    socket = cast("Socket", opened)
    keepalive = asyncio.create_task(socket.keep_alive())
    try:
        yield socket
    finally:
        keepalive.cancel()
        # Closing again aborts the transport, and asyncio fails at that if it had data to flush.
        if socket.state is not State.CLOSED:
            await socket.close()


def encode(frame: Frame, codec: Codec) -> bytes:
    """Checks the frame here, since the server cannot name the id of a frame it cannot read."""
    try:
        data = codec.encode(frame)
        read_frame(data, codec)
    except Refusal as refusal:
        raise Refused(refusal.code, refusal.message) from None
    except (msgspec.EncodeError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Refused("bad_frame", f"That cannot be sent: {error}.") from None
    return data


def decode(message: bytes | str, codec: Codec) -> Frame:
    try:
        return codec.decode(message)
    except Refusal:
        raise not_tabletale() from None


def not_tabletale() -> Disconnected:
    return Disconnected("not_tabletale", "What answers at that link is not a Tabletale server.")


def delays() -> Iterator[float]:
    """Exponential backoff with jitter, so that clients do not all reconnect at once."""
    delay = _FIRST_DELAY
    while True:
        yield delay * random.uniform(0.5, 1)
        delay = min(delay * 2, _LONGEST_DELAY)


def unreachable(base: str, error: BaseException) -> Disconnected:
    """Why the first attempt to connect failed, and what to check."""
    if isinstance(error, InvalidStatus):
        cause = f"it answers with HTTP {error.response.status_code}. Check the link"
    elif isinstance(error, ssl.SSLError):
        cause = f"its TLS failed ({error.reason}). Check its certificate, or try http://"
    elif isinstance(error, InvalidProxy):
        cause = f"this computer's proxy setting is wrong ({error.msg})"
    elif not isinstance(error, InvalidURI) and (proxy := proxy_for(f"ws{base[4:]}")):
        through = proxy.rpartition("@")[2]  # Without its password.
        cause = f"check the link, the server, and the proxy that this computer uses, {through}"
    elif isinstance(error, TimeoutError):
        cause = "it does not answer. Check the link and the network"
    else:
        cause = "check the link, and that the server is running"
    return Disconnected("unreachable", f"Cannot reach a Tabletale server at {base}: {cause}.")
