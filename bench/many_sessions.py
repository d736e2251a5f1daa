"""The CPU of a fight's command in 1,000 live sessions, each with an invention, over that in 50."""

from bench.adventure import fights
from bench.load import SESSIONS, compare
from bench.processes import database
from bench.tables import served
from tabletale.server.ops.process import tune_process

MANY = 1000
OPENING = 7
"""The invention, four heroes, the goblins, and the start of the fight."""
TURNS = 12
EACH = 3
"""Of the many. The few play as many commands in all."""


async def run() -> None:
    tune_process()  # For its limit on open files.
    with database() as one, database() as other:
        async with (
            served(f"{MANY:,} sessions", one, fights, MANY) as many,
            served(f"{SESSIONS} sessions", other, fights) as few,
        ):
            for load in many, few:
                for _ in range(OPENING):
                    await load.turn(1)
                load.forget()
            for _ in range(TURNS):
                await many.turn(EACH)
                await few.turn(EACH * MANY // SESSIONS)
            for load in many, few:
                load.report()
            compare(f"CPU a command, over that in {SESSIONS}", many.cpu, few.cpu, most=1.3)
