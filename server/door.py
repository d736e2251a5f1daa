"""Every open connection, counted from its first moment."""

import asyncio
import logging
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, Frame
from websockets.http11 import Request
from websockets.protocol import OPEN, Event

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.gate import Gate, address_of
from tabletale.server.inbox import Inbox
from tabletale.server.limits import Limits
from tabletale.server.outbox import Outbox
from tabletale.server.runtime import now
from tabletale.server.tally import Tally

CLOSE_SECONDS = 1
FORWARDED_FOR = "X-Forwarded-For"
TURNING_AWAY = 64
"""Connections past a limit that are being told so. Any more are dropped without a word."""

log = logging.getLogger(__name__)


class Door:
    def __init__(self, limits: Limits, tally: Tally) -> None:
        self.limits = limits
        self.tally = tally
        self.gate = Gate(limits, now)
        self.connections: set[Connection] = set()
        """The library forgets those that have yet to send a request, but waits for them to stop."""
        self._chores: list[Callable[[], None]] = []

    def soon(self, chore: Callable[[], None]) -> None:
        """Does it with the others, once this turn of the loop is over. So come all reads, then all
        play, then all writes: the game and the kernel empty each other's caches."""
        if not self._chores:
            asyncio.get_running_loop().call_soon(self._do_chores)
        self._chores.append(chore)

    def _do_chores(self) -> None:
        chores, self._chores = self._chores, []
        for chore in chores:
            try:
                chore()
            except Exception:
                log.exception("A connection could not be served")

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
        self.frames = door.limits.allowance(door.limits.flood)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        door = self.door
        self.inbox = Inbox(self.transport, self._parse)
        self.outbox = Outbox(self.transport, door.soon, door.limits.unsent_bytes, self._too_slow)
        if peer := transport.get_extra_info("peername"):  # None if it has gone already.
            self.address = address_of(peer[0])
            self.is_proxy = door.is_proxy(peer[0])
        self.unwelcome = door.gate.connect(self.address)
        door.connections.add(self)
        if self.unwelcome:
            crowded = len(door.connections) - door.gate.connections > TURNING_AWAY
            self.loop.call_later(0 if crowded else 2 * CLOSE_SECONDS, self.cut_off)

    def data_received(self, data: bytes) -> None:
        self.inbox.feed(data)

    def _parse(self, data: bytes) -> None:
        # The library answers each ping, however many of its answers the client has left unread.
        if self.paused and self.outbox.is_behind:
            self._too_slow()
        else:
            super().data_received(data)

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
            return
        is_data = event.opcode in DATA_OPCODES
        if is_data:
            self.inbox.add(event)
        else:
            super().process_event(event)
        # The end of a message is counted when that is taken.
        if not (is_data and event.fin) and (seconds := self.frames.overdraw(now())):
            self.inbox.rest(seconds)

    def send_data(self) -> None:
        """The library calls this after each change of state, to send its own frames. Those, such
        as a close, go after what was posted."""
        self.outbox.flush()
        self.inbox.is_open = self.outbox.is_open = self.protocol.state is OPEN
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
        self.inbox.on_news()

    def _too_slow(self) -> None:
        self.door.tally.slow_readers += 1
        log.warning("A slow reader was cut off", extra={"address": self.address})
        self.cut_off()

    def cut_off(self) -> None:
        if not self.connection_lost_waiter.done():
            self.transport.abort()
