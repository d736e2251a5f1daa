"""A seek, an undo, a cold load, a join and a command, at 1,000,000 entries and in a short log.

All but the load go through a real server on loopback. Each figure is a median of CPU time, with the
two logs taking turns. The client's is included, except in a command's. Making the logs takes a few
minutes and 1 GB.
"""

import random
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import cast

from msgspec import to_builtins

from bench.campaign import RULES, write_campaign
from bench.load import Load, compare, take_turns
from bench.measuring import duration, ratio
from bench.processes import tabletale
from bench.tables import Table, greet, socket_url
from tabletale.client import Client, connect
from tabletale.data.store.location import backup_folder, open_reader
from tabletale.domain.kernel.audience import FIRST_GM
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.protocol.lines import parse_line
from tabletale.protocol.links import Bases, Link
from tabletale.server.app import serving
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.runtime import Runtime
from tabletale.server.session.journal import Journal

SIZES = (100_224, 1_000_064)
"""Each ends halfway between two snapshots, since a load or an undo folds from the last one."""
TRIES = 61
LINES = ("spawn goblin", "roll d20", "say Who goes there?", "dismiss Goblin")


class LongLog:
    def __init__(self, db: Path, size: int) -> None:
        self.db, self.size = str(db), size
        self.session = write_campaign(db, size)
        self.chance = random.Random(1)
        with closing(open_reader(self.db)) as reader:
            self.token = reader.tokens(self.session)[FIRST_GM]

    async def under_load(self, stack: AsyncExitStack) -> Load:
        server = await stack.enter_async_context(tabletale(self.db))
        url = socket_url(server, f"/ws/{self.session}")
        gm = stack.enter_context(closing(await greet(url, self.token)))
        script = cycle((0, to_builtins(parse_line(line, catalogue(RULES)))) for line in LINES)
        return Load(f"Play from entry {self.size:,}", [server], [Table([gm], script)])

    async def open(self, stack: AsyncExitStack) -> None:
        backup_folder(self.db).switch(False)
        server = await stack.enter_async_context(serving(self.db, port=0, limits=Limits(rate=0)))
        self.link = Link(server.base, self.session, self.token)
        self.gm: Client = await stack.enter_async_context(connect(self.link))

    async def cold_load(self) -> None:
        with closing(open_reader(self.db)) as reader:
            Journal(reader, self.session, cast("Runtime", None), Limits(), Bases.at(""))

    async def seek(self) -> None:
        await self.gm.query({"type": "moment", "at": self.chance.randint(1, self.size)})

    async def timeline(self) -> None:
        await self.gm.query({"type": "timeline", "before": self.chance.randint(10_000, self.size)})

    async def join(self) -> None:
        async with connect(self.link):
            pass

    async def undo(self) -> None:
        await self.gm.send("undo")


async def weigh(
    label: str, campaigns: list[LongLog], work: Callable[[LongLog], Awaitable[None]]
) -> None:
    times: list[list[float]] = [[] for _ in campaigns]
    for _ in range(TRIES):
        for campaign, taken in zip(campaigns, times, strict=True):
            start = time.process_time()
            await work(campaign)
            taken.append(time.process_time() - start)
    for campaign, taken in zip(campaigns, times, strict=True):
        duration(f"{label}, at {campaign.size:,} entries", median(taken))
    duration("  the slowest in the long log", max(times[1]))
    ratio("  the long log's median, as a multiple", median(times[1]), median(times[0]))


async def run() -> None:
    with TemporaryDirectory() as folder:
        campaigns = [LongLog(Path(folder, f"{size}.db"), size) for size in SIZES]
        await weigh("a cold load", campaigns, LongLog.cold_load)
        async with AsyncExitStack() as stack:
            for campaign in campaigns:
                await campaign.open(stack)
            await weigh("a seek to any entry", campaigns, LongLog.seek)
            await weigh("a page of the timeline", campaigns, LongLog.timeline)
            await weigh("a join", campaigns, LongLog.join)
            await weigh("an undo", campaigns, LongLog.undo)
        async with AsyncExitStack() as stack:
            young = await LongLog(Path(folder, "young.db"), 1000).under_load(stack)
            old = await campaigns[1].under_load(stack)
            # Each turn then has its share of snapshots.
            await take_turns([young, old], each=1024, turns=7)
            compare("  the long log's CPU a command, as a multiple", old.cpu, young.cpu)
