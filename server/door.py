"""Every open connection, counted from its first moment, before it has sent anything."""

import asyncio
from typing import Any

from websockets.asyncio.server import ServerConnection

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.gate import Gate, address_of
from tabletale.server.limits import Limits
from tabletale.server.runtime import now
from tabletale.server.tally import Tally

CLOSE_SECONDS = 1
TURNING_AWAY = 64
"""Connections past a limit that are being told so. Any more are dropped without a word."""


class Door:
    def __init__(self, limits: Limits, tally: Tally) -> None:
        self.limits = limits
        self.tally = tally
        self.gate = Gate(limits, now)
        self.connections: set[Connection] = set()
        """The library forgets those that have yet to send a request, but waits for them to stop."""


class Connection(ServerConnection):
    def __init__(self, door: Door, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.door = door
        self.address = "0.0.0.0"
        self.unwelcome: Refusal | None = None
        """Why there is no room for it."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        door = self.door
        if peer := transport.get_extra_info("peername"):  # None if it has gone already.
            self.address = address_of(peer[0])
        self.unwelcome = door.gate.connect(self.address)
        door.connections.add(self)
        if self.unwelcome:
            crowded = len(door.connections) - door.gate.connections > TURNING_AWAY
            self.loop.call_later(0 if crowded else 2 * CLOSE_SECONDS, self.cut_off)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self.door.connections:
            self.door.connections.remove(self)
            if not self.unwelcome:
                self.door.gate.disconnect(self.address)
        super().connection_lost(exc)

    def cut_off(self) -> None:
        if not self.connection_lost_waiter.done():
            self.transport.abort()
