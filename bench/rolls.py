"""Durable rolls in 50 sessions of 5 sockets, against the floor, boardgame.io and Colyseus."""

from contextlib import AsyncExitStack

from bench.load import compare, take_turns
from bench.peers import boardgame, colyseus
from bench.peers.floor import floor
from bench.processes import database
from bench.tables import rolling, served


async def run(db: str | None) -> None:
    # Each with whose CPU it is, and the most that ours may be over it, if there is a target.
    wanted = [(floor(), "the floor's", 1.35)]
    if boardgame.is_installed():
        wanted.append((boardgame.boardgame(), "boardgame.io's in memory", 0.5))
        wanted.append((boardgame.boardgame_on_files(), "boardgame.io's on files", 0))
    if colyseus.is_installed():
        wanted.append((colyseus.colyseus(), "Colyseus's", 0))
    async with AsyncExitStack() as stack:
        db = stack.enter_context(database(db))
        ours = await stack.enter_async_context(served("Tabletale", db, rolling))
        peers = [await stack.enter_async_context(peer) for peer, _, _ in wanted]
        await take_turns([ours, *peers], each=60)
        for peer, (_, whose, most) in zip(peers, wanted, strict=True):
            compare(f"CPU a command, over {whose}", ours.cpu, peer.cpu, most)
