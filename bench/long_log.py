"""A seek, an undo, a cold load and a join, in a log of 1,000,000 entries against 100,000.

All but the load go through a real server on loopback. Each figure is a median of CPU time, the
client's included, with the two logs taking turns. Making the logs takes a few minutes and 1 GB.
"""

import random
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import cast

from bench.campaign import write_campaign
from bench.measuring import duration, ratio
from tabletale.client import Client, connect
from tabletale.data.store.location import open_reader
from tabletale.domain.table.seats import FIRST_GM
from tabletale.protocol.links import Link
from tabletale.server.journal import Journal
from tabletale.server.limits import Limits
from tabletale.server.ports import Runtime
from tabletale.server.serving import serving

SIZES = (100_224, 1_000_064)
"""Each ends halfway between two snapshots, since a load or an undo folds from the last one."""
TRIES = 61


class Campaign:
    def __init__(self, db: Path, size: int) -> None:
        self.db, self.size = str(db), size
        self.session = write_campaign(db, size)
        self.chance = random.Random(1)

    async def open(self, stack: AsyncExitStack) -> None:
        with closing(open_reader(self.db)) as reader:
            token = reader.tokens(self.session)[FIRST_GM]
        server = await stack.enter_async_context(serving(self.db, port=0, limits=Limits(rate=0)))
        self.link = Link(server.base, self.session, token)
        self.gm: Client = await stack.enter_async_context(connect(self.link))

    async def cold_load(self) -> None:
        with closing(open_reader(self.db)) as reader:
            Journal(reader, self.session, cast("Runtime", None), Limits(), "")

    async def seek(self) -> None:
        await self.gm.query({"type": "moment", "at": self.chance.randint(1, self.size)})

    async def timeline(self) -> None:
        await self.gm.query({"type": "timeline", "before": self.chance.randint(10_000, self.size)})

    async def join(self) -> None:
        async with connect(self.link):
            pass

    async def undo(self) -> None:
        await self.gm.send("undo")


async def compare(
    label: str, campaigns: list[Campaign], work: Callable[[Campaign], Awaitable[None]]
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
        campaigns = [Campaign(Path(folder, f"{size}.db"), size) for size in SIZES]
        await compare("a cold load", campaigns, Campaign.cold_load)
        async with AsyncExitStack() as stack:
            for campaign in campaigns:
                await campaign.open(stack)
            await compare("a seek to any entry", campaigns, Campaign.seek)
            await compare("a page of the timeline", campaigns, Campaign.timeline)
            await compare("a join", campaigns, Campaign.join)
            await compare("an undo", campaigns, Campaign.undo)
