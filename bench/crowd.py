"""The memory of 10,000 sockets in 2,000 sessions, each in the middle of a fight."""

import resource

from bench.adventure import adventure
from bench.load import SOCKETS
from bench.measuring import MIB, figure, verdict
from bench.processes import database, tabletale
from bench.tables import seated

SESSIONS = 2000
COMMANDS = 10
"""Four heroes are picked, four goblins appear, and the first blows fall."""
MOST_MIB = 700


async def run(db: str | None) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with database(db) as db:
        async with tabletale(db) as server:
            figure("With no sockets", server.memory() / MIB, "MiB")
            async with seated("Tabletale", [server], adventure, SESSIONS) as load:
                figure(f"With {SESSIONS * SOCKETS:,} seated", server.memory() / MIB, "MiB")
                for _ in range(COMMANDS):
                    await load.turn(1)
                used = server.memory() / MIB
                figure("In play", used, f"MiB ({verdict(used, MOST_MIB)})")
