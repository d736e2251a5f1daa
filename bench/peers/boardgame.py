"""Tables at boardgame.io, which speak Socket.IO over the same light sockets as all the others."""

import json
import shutil
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path

from bench.load import SESSIONS, SOCKETS, Load
from bench.processes import started
from bench.wire import TEXT, Wire

PACKAGE = "boardgame.io@0.50.2"
_HERE = Path(__file__).parent


def is_installed() -> bool:
    """Installs it from npm, beside this file, unless it is there already."""
    if not (shutil.which("node") and shutil.which("npm")):
        print("  Install Node.js and npm to compare with boardgame.io.")
        return False
    if not (_HERE / "node_modules/boardgame.io").exists():
        quietly = ("--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        subprocess.run(["npm", "install", "--prefix", _HERE, *quietly, PACKAGE], check=True)
    return True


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


@asynccontextmanager
async def boardgame() -> AsyncIterator[Load]:
    game = _HERE / "dice-game.cjs"
    async with started("env", "NODE_ENV=production", "node", game) as server:
        with ExitStack() as stack:
            tables = []
            for match in map(str, range(SESSIONS)):
                wires = [
                    stack.enter_context(closing(await _enter(server.ready["port"], match, player)))
                    for player in range(SOCKETS)
                ]
                tables.append(_Table(match, wires))
            yield Load("boardgame.io, in memory", [server], tables)
