"""A lone session's wait for a durable roll, against the floor's."""

from bench.load import compare, take_turns
from bench.peers.floor import floor
from bench.processes import database
from bench.tables import rolling, served


async def run(db: str | None) -> None:
    with database(db) as db:
        async with served("Tabletale", db, rolling, sessions=1) as ours, floor(sessions=1) as least:
            await take_turns([ours, least], each=100, turns=41)
            compare("Median latency, over the floor's", ours.medians, least.medians, most=1.5)
