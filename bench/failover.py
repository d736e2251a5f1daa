"""The longest that any player waits when one of three servers, or PostgreSQL, fails."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.load import SESSIONS
from bench.measuring import figure, verdict
from bench.shared import private_postgres
from tests.server.cluster.crowd import Player, all_play, crowd, new_sessions
from tests.server.cluster.postgres import Postgres
from tests.server.cluster.processes import Cluster, Serve, find_haproxy

TIMES = 3
MOST_SECONDS = 10

Fault = Callable[[Serve, Postgres, list[Player]], Awaitable[None]]
"""Breaks something, waits until everyone plays again, and mends it."""


async def kill(owner: Serve, postgres: Postgres, players: list[Player]) -> None:
    owner.close()
    await _restart(owner, players)


async def terminate(owner: Serve, postgres: Postgres, players: list[Player]) -> None:
    owner.process.terminate()
    await asyncio.to_thread(owner.process.wait)
    await _restart(owner, players)


async def freeze(owner: Serve, postgres: Postgres, players: list[Player]) -> None:
    owner.freeze()
    await all_play(players)
    owner.wake()


async def crash(owner: Serve, postgres: Postgres, players: list[Player]) -> None:
    await asyncio.to_thread(postgres.crash)
    await asyncio.to_thread(postgres.start)


async def _restart(server: Serve, players: list[Player]) -> None:
    await all_play(players)
    server.start()
    await asyncio.to_thread(server.ready)


FAULTS: dict[str, Fault] = {
    "An owner is killed": kill,
    "An owner freezes": freeze,
    "An owner gets SIGTERM": terminate,
    "PostgreSQL crashes and is started again": crash,
}


async def run() -> None:
    if not find_haproxy():
        raise SystemExit("This benchmark needs `haproxy`.")
    with (
        private_postgres() as postgres,
        TemporaryDirectory() as folder,
        closing(Cluster(postgres.new_database(), Path(folder))) as cluster,
    ):
        tables = await new_sessions(cluster.db, SESSIONS)
        async with crowd(cluster.db, tables, [cluster.haproxy.base] * 3, pause=0.5) as players:
            for name, fault in FAULTS.items():
                worst = 0.0
                for table in tables[:TIMES]:
                    for player in players:
                        player.longest_wait = 0
                    await fault(cluster.owner_of(table["session"]), postgres, players)
                    await all_play(players)
                    worst = max(worst, *(player.longest_wait for player in players))
                figure(name, worst, f"s ({verdict(worst, MOST_SECONDS)})")
        figure("Commands, each in the log once", sum(len(p.acknowledged) for p in players))
