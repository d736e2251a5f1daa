"""Fights, loot and crafting in 50 sessions of 5 sockets, against boardgame.io's one dice move."""

from contextlib import AsyncExitStack

from bench.adventure import adventure
from bench.load import compare, take_turns
from bench.peers.boardgame import boardgame, is_installed
from bench.processes import database
from bench.tables import served


async def run(db: str | None) -> None:
    async with AsyncExitStack() as stack:
        db = stack.enter_context(database(db))
        ours = await stack.enter_async_context(served("Tabletale", db, adventure))
        peers = [await stack.enter_async_context(boardgame())] if is_installed() else []
        await take_turns([ours, *peers], each=40)
        for peer in peers:
            compare("CPU a command, over boardgame.io's", ours.cpu, peer.cpu, most=1)
