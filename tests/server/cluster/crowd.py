"""Tables that play on through the Python client whatever happens, and the audit afterwards."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import count

from tabletale.client.client import Client, connect
from tabletale.data.store.location import open_reader
from tabletale.protocol.links import Link
from tabletale.server.host.client import host_client
from tabletale.server.host.operations.new import New
from tabletale.server.log.archive.log import stored_log
from tabletale.server.log.archive.verifying import verify

PATIENCE = 60


class Player:
    """Sends one command after another. Each says something that no other does."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.session = client.link.session
        self.first = client.seq + 1
        self.acknowledged: dict[str, int | None] = {}
        self.seen: list[int] = []
        self.longest_wait = 0.0
        self.is_playing = True

    async def play(self, name: str, pause: float) -> None:
        clock = asyncio.get_running_loop().time
        for number in count():
            word, sent = f"{name}n{number}x", clock()
            line = f"roll 3d6 # {word}" if number % 2 else f"say {word}"
            self.acknowledged[word] = (await self.client.send(line)).seq
            self.longest_wait = max(self.longest_wait, clock() - sent)
            if not self.is_playing:
                return
            await asyncio.sleep(pause)

    async def listen(self) -> None:
        async for entry in self.client.entries():
            self.seen.append(entry.seq)


async def new_sessions(db: str, how_many: int) -> list[dict[str, str]]:
    async with host_client(db) as ask:
        return [await ask(New()) for _ in range(how_many)]


async def all_play(players: Iterable[Player], commands: int = 5) -> None:
    """Waits until each has had so many more acknowledged."""
    goals = {player: len(player.acknowledged) + commands for player in players}
    async with asyncio.timeout(PATIENCE):
        while any(len(player.acknowledged) < goal for player, goal in goals.items()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@asynccontextmanager
async def crowd(
    db: str,
    tables: list[dict[str, str]],
    bases: list[str],
    pause: float = 0.02,
    others: Mapping[int, bool] = {},
) -> AsyncIterator[list[Player]]:
    """At each table, a player by way of each of `bases`. Leaving stops them and audits the log.

    `others` are the entries that anyone else makes at the first table, and whether players are
    told of each.
    """
    async with AsyncExitStack() as seats:
        players = []
        for made in tables:
            for number, base in enumerate(bases):
                invite = Link(base, made["session"], made["invite_token"])
                client = await seats.enter_async_context(connect(invite, name=f"Player{number}"))
                players.append(Player(client))
        async with asyncio.TaskGroup() as group:
            listening = [group.create_task(player.listen()) for player in players]
            playing = [group.create_task(p.play(f"p{n}", pause)) for n, p in enumerate(players)]
            await all_play(players)
            yield players
            for player in players:
                player.is_playing = False
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*playing)
                await asyncio.gather(*(player.client.sync() for player in players))
            for task in listening:
                task.cancel()
    for made in tables:
        seated = [player for player in players if player.session == made["session"]]
        _audit(db, made["session"], seated, others if made is tables[0] else {})


def _audit(db: str, session: str, players: list[Player], others: Mapping[int, bool]) -> None:
    with closing(open_reader(db)) as reader:
        verdict = verify(stored_log(reader, session))
        assert verdict["ok"], verdict["text"]
        bodies = {row.seq: row.body for row in reader.rows(session)}
    for player in players:
        for word, seq in player.acknowledged.items():
            assert word.encode() in bodies.get(seq or 0, b""), "an acknowledged command was lost"
        told = [seq for seq in range(player.first, len(bodies) + 1) if others.get(seq, True)]
        assert player.seen == told, "a seat missed an entry"
    assert others.keys() <= bodies.keys(), "an acknowledged command was lost"
    # The opening, the joins and the commands leave no room for a second copy of any.
    assert len(bodies) == 1 + len(others) + sum(1 + len(player.acknowledged) for player in players)
