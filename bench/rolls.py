"""Durable rolls in 50 sessions of 5 sockets, against the floor and in-memory boardgame.io."""

from contextlib import AsyncExitStack

from bench.load import compare, take_turns
from bench.peers.boardgame import boardgame, is_installed
from bench.peers.floor import floor
from bench.processes import database
from bench.tables import rolling, served


async def run(db: str | None) -> None:
    async with AsyncExitStack() as stack:
        db = stack.enter_context(database(db))
        ours = await stack.enter_async_context(served("Tabletale", db, rolling))
        least = await stack.enter_async_context(floor())
        peers = [await stack.enter_async_context(boardgame())] if is_installed() else []
        await take_turns([ours, least, *peers], each=60)
        compare("CPU a command, over the floor's", ours.cpu, least.cpu, most=1.35)
        for peer in peers:
            compare("CPU a command, over boardgame.io's", ours.cpu, peer.cpu, most=0.5)
