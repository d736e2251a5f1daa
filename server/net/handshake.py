"""A socket's one HTTP request: it gets a response, or is upgraded to a `Connection`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from io import BytesIO
from typing import cast

from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from tabletale.protocol.codecs import CODECS, JSON, choose
from tabletale.server.net.connection import Connection
from tabletale.server.net.peers import Peer, Peers, library_log

Handler = Callable[[Connection], Awaitable[None]]
Router = Callable[[Peer, Request], Response | Handler]
"""Gives the response to a request, or else what is to serve it as a WebSocket connection."""

log = logging.getLogger(__name__)


class Handshake(asyncio.Protocol):
    def __init__(self, peers: Peers, route: Router) -> None:
        self._peers = peers
        self._route = route
        self._protocol = ServerProtocol(select_subprotocol=_select_subprotocol, logger=library_log)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._peer = Peer(self._peers, cast("asyncio.Transport", transport))

    def connection_lost(self, exc: Exception | None) -> None:
        self._peer.release()

    def data_received(self, data: bytes) -> None:
        # Line by line, so that any frames behind the request are left for the connection's limits.
        protocol, unread, handler = self._protocol, BytesIO(data), None
        while not handler and not protocol.close_expected() and (line := unread.readline()):
            protocol.receive_data(line)
            for request in protocol.events_received():
                assert isinstance(request, Request)
                handler = self._respond(request)
        self._peer.write(protocol.data_to_send())
        if handler:
            connection = Connection(self._peer, self._codec)
            self._peer.transport.set_protocol(connection)
            if self._peer.refusal:
                connection.reject(self._peer.refusal)
            else:
                self._peers.spawn(_serve(handler, connection))
                connection.data_received(unread.read())

    def _respond(self, request: Request) -> Handler | None:
        """Queues the response. Gives the handler if that is an upgrade."""
        protocol = self._protocol
        try:
            routed = self._route(self._peer, request)
        except Exception:
            log.exception("A request could not be served")
            routed = protocol.reject(HTTPStatus.INTERNAL_SERVER_ERROR, "The server met a fault.\n")
        if isinstance(routed, Response):
            protocol.send_response(routed)
            return None
        response = protocol.accept(request)
        protocol.send_response(response)
        self._codec = CODECS.get(response.headers.get("Sec-WebSocket-Protocol", ""), JSON)
        return routed if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS else None


async def _serve(handler: Handler, connection: Connection) -> None:
    try:
        await handler(connection)
    except Exception:
        log.exception("A connection could not be served")
        connection.close_with(CloseCode.INTERNAL_ERROR)


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    codec = choose(offered)
    return Subprotocol(codec.subprotocol) if codec else None
