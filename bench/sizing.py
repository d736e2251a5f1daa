"""What sessions at a human pace cost a server and PostgreSQL, and what taking them over costs."""

import asyncio
import os
import signal
import time
from contextlib import AsyncExitStack, closing
from itertools import islice

from bench.adventure import adventure
from bench.load import Load
from bench.measuring import duration, figure
from bench.processes import Process, tabletale
from bench.shared import Database, private_postgres
from bench.tables import PLAYERS, Table, greet, socket_url
from bench.wire import Wire
from tabletale.data.store.records import INVITE, SPECTATOR
from tabletale.server.host.client import host_client
from tabletale.server.host.operations.new import New
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.process import tune_process
from tests.server.cluster.postgres import sql

STAGES = Limits.snapshot_every
"""Each session is one command further into the same game, so together they sample all of its
commands, and every distance from the last snapshot."""
SESSIONS = 512
SEED = "bench"
PAUSE_SECONDS = 10
ROUNDS = 4
"""Of one command from each session. They last for two rounds of pings."""

_SIZES = (
    "SELECT pg_total_relation_size('tabletale.entries') / sum(head),"
    " pg_current_wal_lsn() - '0/0' FROM tabletale.sessions"
)


async def run() -> None:
    tune_process()  # For its limit on open files.
    script = list(islice(adventure(SEED), STAGES + ROUNDS))
    async with AsyncExitStack() as stack:
        postgres = stack.enter_context(private_postgres())
        db, itself = postgres.new_database(), Database(postgres.pid, {})
        owner = await stack.enter_async_context(tabletale(db))
        empty, tables = owner.memory(), []
        async with host_client(db) as ask:
            sessions = [await ask(New(ruleset="swill", seed=SEED)) for _ in range(SESSIONS)]
        for made in sessions:
            url = socket_url(owner, f"/ws/{made['session']}")
            wires = [await greet(url, made["gm_token"])]
            wires += [await greet(url, made["invite_token"], name) for name in PLAYERS]
            tables.append(stack.enter_context(closing(Table(wires, iter(script)))))
        for number, table in enumerate(tables):
            await Load("", [owner], [table]).turn(1 + number % STAGES)
        await _stroll(tables, owner, itself, db)
        figure("The server's memory a session", (owner.memory() - empty) // SESSIONS // 1024, "KiB")

        heir = await stack.enter_async_context(tabletale(db))
        os.kill(owner.pid, signal.SIGKILL)
        await _take_over(heir, itself, db)


async def _stroll(tables: list[Table], server: Process, database: Process, db: str) -> None:
    """Commands come one by one, so no two share a commit."""

    async def play(table: Table, first: float) -> None:
        table.prepare(ROUNDS)
        for round in range(ROUNDS):
            await asyncio.sleep(first + round * PAUSE_SECONDS - time.monotonic())
            await table.play()

    ((_, logged),) = sql(db, _SIZES)
    start, ours, its = time.monotonic(), server.cpu(), database.cpu()
    step = PAUSE_SECONDS / SESSIONS
    await asyncio.gather(*(play(table, start + n * step) for n, table in enumerate(tables)))
    commands = SESSIONS * ROUNDS
    duration("The server's CPU a command, pings included", (server.cpu() - ours) / commands)
    duration("The database's CPU a command", (database.cpu() - its) / commands)
    ((entry, now_logged),) = sql(db, _SIZES)
    figure("An entry, with its indexes", round(entry), "bytes")
    figure("Write-ahead log a command", round((now_logged - logged) / commands), "bytes")


async def _take_over(heir: Process, database: Process, db: str) -> None:
    """Everyone comes back at once, as soon as the lease is over."""
    seats = (
        "SELECT id, token FROM tabletale.tokens JOIN tabletale.sessions ON id = session"
        " WHERE lease IS NOT NULL AND holder NOT IN (%s, %s)"
    )
    held = sql(db, seats, INVITE, SPECTATOR)
    assert len(held) == SESSIONS * (1 + len(PLAYERS))
    sql(db, "DELETE FROM tabletale.leases WHERE id IN (SELECT lease FROM tabletale.sessions)")
    door = asyncio.Semaphore(500)  # Within the listener's backlog.

    async def reconnect(session: str, token: str) -> Wire:
        async with door:
            return await greet(socket_url(heir, f"/ws/{session}"), token)

    start, ours, its = time.monotonic(), heir.cpu(), database.cpu()
    wires = await asyncio.gather(*(reconnect(*seat) for seat in sorted(held)))
    duration("One server takes all of them over", time.monotonic() - start)
    duration("  its CPU a session", (heir.cpu() - ours) / SESSIONS)
    duration("  the database's CPU a session", (database.cpu() - its) / SESSIONS)
    ours_open = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'tabletale'"
    figure("  its connections to the database", sql(db, ours_open)[0][0])
    for wire in wires:
        wire.close()
