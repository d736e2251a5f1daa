"""What a table waits while the server backs up a long campaign with many pictures.

The server is pinned to one core. The table rolls for as long as the backup at the start takes, with
its check, and then again once that is over. The same store is then copied to PostgreSQL.
"""

import asyncio
import random
import shutil
import time
from contextlib import closing
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

from bench.campaign import write_campaign
from bench.load import compare
from bench.measuring import duration, figure
from bench.pictures import timed_roll
from bench.processes import database, tabletale
from bench.shared import private_postgres
from bench.tables import open_table, rolling
from tabletale.data.attachments import attachment_digest
from tabletale.data.store.copying import copy_store
from tabletale.data.store.location import backup_folder, open_store
from tabletale.data.store.records import Append, Effects

TURNS = 3
ENTRIES = 100_000
PICTURES = 100
"""Of a megabyte each."""
IDLE_ROLLS = 200
_LONGEST_SECONDS = 600


def _fill(db: str) -> None:
    session = write_campaign(Path(db), ENTRIES)
    with closing(open_store(db)) as store:
        for number in range(PICTURES):
            body = random.Random(number).randbytes(10**6)
            effects = Effects(attachments={attachment_digest(body): body})
            store.append([Append(session, ENTRIES, (), effects)])
    figure("The database", Path(db).stat().st_size / 1e6, "MB")


async def _turn(db: str) -> tuple[list[float], list[float], float]:
    """The waits with no backup, those beside one, and how long it took."""
    folder = backup_folder(db)
    shutil.rmtree(folder.path, ignore_errors=True)  # So that one is due.
    unfinished = folder.path / "unfinished.partial"
    async with tabletale(db, backups=True) as server, asyncio.timeout(_LONGEST_SECONDS):
        with closing(await open_table(server, rolling, "quiet")) as table:
            while not unfinished.exists():
                await timed_roll(table)
            began, busy = time.perf_counter(), []
            while not folder.backups():
                busy.append(await timed_roll(table))
            took = time.perf_counter() - began
            idle = [await timed_roll(table) for _ in range(IDLE_ROLLS)]
            folder.switch(False)  # Spares the stop a backup.
    return idle, busy, took


async def run() -> None:
    with database() as db, private_postgres() as postgres:
        _fill(db)
        await _measure("SQLite", db)
        shared = postgres.new_database()
        with closing(open_store(db)) as source, closing(open_store(shared)) as target:
            copy_store(source, target)
        await _measure("PostgreSQL", shared)


async def _measure(name: str, db: str) -> None:
    idle, busy, took = zip(*[await _turn(db) for _ in range(TURNS)], strict=True)
    alone, beside = [*map(median, idle)], [*map(median, busy)]
    duration(f"A backup of {name}, with its check", median(took))
    duration("`roll`, idle", median(alone))
    duration("  beside the backup, p50", median(beside))
    duration("  p95", quantiles(chain(*busy), n=20)[-1])
    duration("  the longest", max(chain(*busy)))
    compare("  p50 over idle", beside, alone, 3)
