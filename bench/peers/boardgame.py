"""Tables at boardgame.io, which speak Socket.IO over the same light sockets as all the others."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from tempfile import TemporaryDirectory

from bench.load import SESSIONS, SOCKETS, Load
from bench.peers.node import is_ready, node
from bench.processes import Process
from bench.wire import TEXT, Wire


def is_installed() -> bool:
    return is_ready("boardgame.io")


class _Socket(Wire):
    def hear(self, message: bytes) -> None:
        if message == b"2":  # Engine.IO's own ping.
            self.send(b"3", TEXT)
        else:
            super().hear(message)


def _event(*parts: object) -> bytes:
    return b"42/dice," + json.dumps(parts).encode()


class _Table:
    """The first player's turn never ends, so that a command is one move and nothing more."""

    def __init__(self, match: str, wires: Sequence[Wire]) -> None:
        self._match, self._player = match, wires[0]
        self._state = 0

    def prepare(self, commands: int) -> None:
        pass

    async def play(self) -> None:
        move = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [], "playerID": "0"}}
        update = _event("update", move, self._state, self._match, "0")
        self._state += 1
        moved = b'"_stateID":%d' % self._state
        await self._player.ask(update, lambda told: moved in told, TEXT)


async def _enter(port: int, match: str, player: int) -> Wire:
    wire = await _Socket.open(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
    await wire.ask(b"40/dice,", lambda told: told.startswith(b"40/dice,"), TEXT)
    sync = _event("sync", match, str(player), None, SOCKETS)
    await wire.ask(sync, lambda told: told.startswith(b'42/dice,["sync"'), TEXT)
    return wire


class _OnFiles(Load):
    async def turn(self, each: int) -> None:
        """A sixth as long as the others', since each move rewrites its match's whole log."""
        await super().turn(max(1, each // 6))
        # It tells of a move before it writes it. The last writes belong to this turn, not the next.
        answered = used = self._used()
        while True:
            await asyncio.sleep(0.1)
            before, used = used, self._used()
            if used - before < 0.002:
                break
        self.cpu[-1] += (used - answered) / len(self.waits[-1])


@asynccontextmanager
async def _seated(*arguments: str) -> AsyncIterator[tuple[Process, list[_Table]]]:
    async with node("dice-game.cjs", *arguments) as server:
        with ExitStack() as stack:
            tables = []
            for match in map(str, range(SESSIONS)):
                wires = [
                    stack.enter_context(closing(await _enter(server.ready["port"], match, player)))
                    for player in range(SOCKETS)
                ]
                tables.append(_Table(match, wires))
            yield server, tables


@asynccontextmanager
async def boardgame() -> AsyncIterator[Load]:
    async with _seated() as (server, tables):
        yield Load("boardgame.io, in memory", [server], tables)


@asynccontextmanager
async def boardgame_on_files() -> AsyncIterator[Load]:
    with TemporaryDirectory() as folder:
        async with _seated(folder) as (server, tables):
            yield _OnFiles("boardgame.io, on files", [server], tables)
