"""Ten minutes of the real mix, while other tables come and go: memory, files and CPU by minute."""

import time
from statistics import median

from bench.adventure import adventure
from bench.measuring import MIB, figure, ratio
from bench.processes import database
from bench.tables import seated, served

MINUTES = 10
SETTLED = 3
"""By the end of this minute, idle sessions leave memory as fast as new ones come."""


async def run(db: str | None) -> None:
    with database(db) as db:
        async with served("Tabletale", db, adventure) as load:
            (server,) = load.servers
            start, memory, cpu, later = time.monotonic(), {}, {}, 0
            for minute in range(1, MINUTES + 1):
                load.forget()
                while not load.cpu or time.monotonic() < start + 60 * minute:
                    await load.turn(20)
                    async with seated("Passing", [server], adventure, sessions=1) as passing:
                        await passing.turn(10)
                memory[minute], cpu[minute] = server.memory(), median(load.cpu)
                files = server.open_files()
                commands = sum(map(len, load.waits))
                later += commands if minute > SETTLED else 0
                label = f"Minute {minute}: {commands:,} commands at {cpu[minute] * 1e6:,.0f} µs"
                figure(label, memory[minute] / MIB, f"MiB, {files} open files")
            ratio(f"Memory at the end, over minute {SETTLED}'s", memory[MINUTES], memory[SETTLED])
            figure("  its growth a command", (memory[MINUTES] - memory[SETTLED]) / later, "bytes")
            ratio(f"CPU a command, over minute {SETTLED}'s", cpu[MINUTES], cpu[SETTLED])
