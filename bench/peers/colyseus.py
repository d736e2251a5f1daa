"""Tables at Colyseus, which speak its protocol over the same light sockets as all the others."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from http.client import HTTPConnection
from itertools import cycle

from msgspec.msgpack import encode

from bench.load import SESSIONS, SOCKETS, Load
from bench.peers.node import is_ready, node
from bench.wire import BINARY, Wire

_JOIN_ROOM, _ROOM_DATA = b"\x0a", b"\x0d"
_ROLL = _ROOM_DATA + encode("roll")


def is_installed() -> bool:
    return is_ready("Colyseus", oldest_node=22)


class _Socket(Wire):
    def hear(self, message: bytes) -> None:
        if message.startswith(_JOIN_ROOM):  # The room holds its messages until this is answered.
            self.send(_JOIN_ROOM, BINARY)
        super().hear(message)


class _Table:
    def __init__(self, wires: Sequence[Wire]) -> None:
        self._senders = cycle(wires)

    def prepare(self, commands: int) -> None:
        self._ids = [secrets.token_hex(8) for _ in range(commands)]

    async def play(self) -> None:
        id = self._ids.pop()
        await next(self._senders).ask(_ROLL + encode({"id": id}), lambda told: id.encode() in told)


def _reserve(port: int, request: str) -> dict[str, str]:
    """Asks the matchmaker for a seat."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as http:
        http.request("POST", f"/matchmake/{request}", "{}", {"Content-Type": "application/json"})
        response = http.getresponse()
        if response.status != 200:
            raise RuntimeError(f"Colyseus gave no seat: {response.read().decode()}")
        seat: dict[str, str] = json.load(response)
        return seat


async def _enter(port: int, seat: dict[str, str]) -> Wire:
    path = "{processId}/{roomId}?sessionId={sessionId}".format_map(seat)
    wire = await _Socket.open(f"ws://127.0.0.1:{port}/{path}")
    if not wire.heard:
        await wire.expect(lambda told: told.startswith(_JOIN_ROOM))
    return wire


@asynccontextmanager
async def colyseus() -> AsyncIterator[Load]:
    async with node("dice-room.mjs") as server:
        with ExitStack() as stack:
            port, tables = server.ready["port"], []
            for _ in range(SESSIONS):
                request, wires = "create/dice", []
                for _ in range(SOCKETS):
                    seat = await asyncio.to_thread(_reserve, port, request)
                    wires.append(stack.enter_context(closing(await _enter(port, seat))))
                    request = f"joinById/{seat['roomId']}"
                tables.append(_Table(wires))
            yield Load("Colyseus, storing nothing", [server], tables)
