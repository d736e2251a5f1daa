"""The CPU of real play and of a roll, in 50 sessions of 5 sockets, over an earlier release's."""

from bench.adventure import adventure
from bench.load import TURNS, WARM_UP, compare, take_turns
from bench.peers.release import COMMIT, release
from bench.processes import database
from bench.tables import rolling, served

EACH = 40


async def run() -> None:
    with database() as db:
        async with (
            release(commands=EACH * (WARM_UP + TURNS)) as old,
            served("Real play", db, adventure) as ours,
        ):
            await take_turns([ours, old], EACH)
            compare(f"CPU a command of real play, over {COMMIT}'s", ours.cpu, old.cpu, most=0.6)
    with database() as db:
        async with served("Rolls", db, rolling) as ours, release(rolling) as old:
            await take_turns([ours, old], 2 * EACH)
            compare(f"CPU a roll, over {COMMIT}'s", ours.cpu, old.cpu, most=1.15)
