"""Every open connection, counted from its first moment, and read no faster than is fair."""

import asyncio
import logging
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.gate import Gate, address_of
from tabletale.server.limits import Limits
from tabletale.server.runtime import now
from tabletale.server.tally import Tally

CLOSE_SECONDS = 1
FORWARDED_FOR = "X-Forwarded-For"
TURNING_AWAY = 64
"""Connections past a limit that are being told so. Any more are dropped without a word."""
SLICE_BYTES = 1024
"""One read can bring 40,000 tiny frames. So much of it is parsed in each turn of the loop."""

log = logging.getLogger(__name__)


class Door:
    def __init__(self, limits: Limits, tally: Tally) -> None:
        self.limits = limits
        self.tally = tally
        self.gate = Gate(limits, now)
        self.connections: set[Connection] = set()
        """The library forgets those that have yet to send a request, but waits for them to stop."""
        self._posted: list[Connection] = []

    def flush_soon(self, connection: "Connection") -> None:
        """All writes of one turn of the loop are made together, at its end. That is quicker than
        going back and forth between the game and the kernel, which empty each other's caches."""
        if not self._posted:
            connection.loop.call_soon(self._flush)
        self._posted.append(connection)

    def _flush(self) -> None:
        posted, self._posted = self._posted, []
        for connection in posted:
            connection.flush()

    def is_proxy(self, peer: str) -> bool:
        address = ip_address(peer.partition("%")[0])
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in self.limits.proxies)


class Connection(ServerConnection):
    def __init__(self, door: Door, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.door = door
        self.address = "0.0.0.0"
        self.is_proxy = False
        self.unwelcome: Refusal | None = None
        """Why there is no room for it."""
        self._unread = bytearray()
        self._unsent = bytearray()
        self._next_slice: asyncio.Handle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.recv_messages.resume = self._read_on
        door = self.door
        if peer := transport.get_extra_info("peername"):  # None if it has gone already.
            self.address = address_of(peer[0])
            self.is_proxy = door.is_proxy(peer[0])
        self.unwelcome = door.gate.connect(self.address)
        door.connections.add(self)
        if self.unwelcome:
            crowded = len(door.connections) - door.gate.connections > TURNING_AWAY
            self.loop.call_later(0 if crowded else 2 * CLOSE_SECONDS, self.cut_off)

    def data_received(self, data: bytes) -> None:
        if len(data) <= SLICE_BYTES and not self._unread:
            self._parse(data)
        else:
            self._unread += data
            self.transport.pause_reading()
            self._read_on()

    def _parse(self, data: bytes) -> None:
        # The library answers each ping, however many of its answers the client has left unread.
        if self.paused and self.is_behind():
            self.cut_off_as_slow()
        else:
            super().data_received(data)

    def _read_on(self) -> None:
        """Unless frames wait to be taken, in which case the library calls this once they are."""
        if self._next_slice or self.recv_messages.paused or self.transport.is_closing():
            return
        if self._unread:
            self._next_slice = self.loop.call_soon(self._parse_a_slice)
        else:
            self.transport.resume_reading()

    def _parse_a_slice(self) -> None:
        self._next_slice = None
        if not self.transport.is_closing():
            data = bytes(self._unread[:SLICE_BYTES])
            del self._unread[:SLICE_BYTES]
            self._parse(data)
            self._read_on()

    def post(self, opcode: Opcode, messages: Iterable[bytes]) -> None:
        """Sends each as one frame, once this turn of the loop is over."""
        if self.protocol.state is not OPEN:
            return
        unsent = self._unsent
        if not unsent:
            self.door.flush_soon(self)
        for message in messages:
            unsent += _header(opcode, len(message))
            unsent += message

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, bytearray()
        if not unsent or self.transport.is_closing():
            return
        if self.is_behind():
            self.cut_off_as_slow()
        else:
            self.transport.write(unsent)

    def send_data(self) -> None:
        """The library's own frames, such as a close, go after those that were posted."""
        if self._unsent:
            self.flush()
        super().send_data()

    def stand_in(self, request: Request) -> None:
        """Counts a trusted go-between's connection as that of the client whom it names.

        Each proxy adds to the end of the list, so whatever comes before ours is the client's word.
        """
        self.is_proxy = False
        if self.unwelcome or self not in self.door.connections:
            return
        hops = [hop.strip() for hop in ",".join(request.headers.get_all(FORWARDED_FOR)).split(",")]
        try:
            client = next((hop for hop in reversed(hops) if not self.door.is_proxy(hop)), hops[0])
            address = address_of(client)
        except ValueError:
            return
        self.door.gate.disconnect(self.address)
        self.address = address
        self.unwelcome = self.door.gate.connect(address)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self.door.connections:
            self.door.connections.remove(self)
            if not self.unwelcome:
                self.door.gate.disconnect(self.address)
        super().connection_lost(exc)

    def is_behind(self) -> bool:
        return self.transport.get_write_buffer_size() > self.door.limits.unsent_bytes

    def cut_off_as_slow(self) -> None:
        self.door.tally.slow_readers += 1
        log.warning("A slow reader was cut off", extra={"address": self.address})
        self.cut_off()

    def cut_off(self) -> None:
        if not self.connection_lost_waiter.done():
            self.transport.abort()


@lru_cache(maxsize=1024)
def _header(opcode: Opcode, size: int) -> bytes:
    """Of a server's frame. It has no mask and no extension, so only the size matters."""
    whole = Frame(opcode, bytes(size)).serialize(mask=False)
    return whole[: len(whole) - size]
