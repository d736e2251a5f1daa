"""Tables at the floor, which is `relay.py`."""

import secrets
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import cycle

from msgspec.msgpack import encode

from bench.load import SESSIONS, SOCKETS, Load
from bench.processes import database, started
from bench.wire import Wire


class _Table:
    def __init__(self, wires: Sequence[Wire]) -> None:
        self._senders = cycle(wires)

    def prepare(self, commands: int) -> None:
        self._ids = [secrets.token_hex(8) for _ in range(commands)]

    async def play(self) -> None:
        id = self._ids.pop()
        frame = {"type": "command", "id": id, "command": {"type": "roll", "dice": "d20"}}
        await next(self._senders).ask(encode(frame), lambda told: id.encode() in told)


@asynccontextmanager
async def floor(sessions: int = SESSIONS) -> AsyncIterator[Load]:
    with database() as db, ExitStack() as stack:
        async with started(sys.executable, "-m", "bench.peers.relay", db) as server:
            tables = []
            for room in range(sessions):
                url = f"ws://127.0.0.1:{server.ready['port']}/{room}"
                wires = [stack.enter_context(closing(await Wire.open(url))) for _ in range(SOCKETS)]
                tables.append(_Table(wires))
            yield Load("The floor", [server], tables)
