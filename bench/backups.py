"""What a table waits while the server backs up a long campaign with many pictures.

The server is pinned to one core. The table rolls for as long as the backup at the start takes, with
its check, and then again once that is over.
"""

import asyncio
import random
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
from bench.tables import open_table, rolling
from tabletale.data.attachments import attachment_digest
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
    before, unfinished = folder.backups()[:1], folder.path / "unfinished.partial"
    async with tabletale(db, backups=True) as server, asyncio.timeout(_LONGEST_SECONDS):
        with closing(await open_table(server, rolling, "quiet")) as table:
            while not unfinished.exists():
                await timed_roll(table)
            began, busy = time.perf_counter(), []
            while folder.backups()[:1] == before:
                busy.append(await timed_roll(table))
            took = time.perf_counter() - began
            idle = [await timed_roll(table) for _ in range(IDLE_ROLLS)]
            folder.switch(False)  # Or the stop would leave the next turn nothing to back up.
    return idle, busy, took


async def run() -> None:
    with database() as db:
        _fill(db)
        idle, busy, took = zip(*[await _turn(db) for _ in range(TURNS)], strict=True)
    alone, beside = [*map(median, idle)], [*map(median, busy)]
    duration("A backup, with its check", median(took))
    duration("`roll`, idle", median(alone))
    duration("  beside the backup, p50", median(beside))
    duration("  p95", quantiles(chain(*busy), n=20)[-1])
    duration("  the longest", max(chain(*busy)))
    compare("  p50 over idle", beside, alone, 3)
