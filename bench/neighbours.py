"""What one table waits while another verifies or exports a long log, or repeats undo and redo.

Both tables are at one real server. The quiet one is timed in short turns, alternately with the
server idle and with the other at work. A ratio is the median of those turns' ratios.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from msgspec.msgpack import encode

from bench.campaign import Campaign, write_campaign
from bench.growth import DAMAGE, resumed
from bench.load import compare
from bench.measuring import duration, figure
from bench.processes import database, tabletale
from bench.tables import Table, ask, open_table, rolling
from bench.wire import Wire
from tabletale.data.store.location import open_store
from tabletale.domain.features.characters.arrival import MAX_CHARACTERS
from tabletale.domain.features.crafting.discovery import MAX_DISCOVERIES
from tabletale.domain.kernel.record import replace
from tabletale.domain.model.material import DISCOVERIES
from tabletale.server.log.history import snapshot_of

ENTRIES = 50_000

TRIES = 20

Work = Callable[[], Awaitable[object]]


async def _send(wire: Wire, kind: str, request: dict[str, Any]) -> dict[str, Any]:
    return await ask(wire, encode({"type": kind, "id": secrets.token_hex(8), kind: request}))


async def _waits(probe: Work) -> list[float]:
    waits = []
    for _ in range(TRIES):
        await asyncio.sleep(0.01)
        sent = time.perf_counter()
        await probe()
        waits.append(time.perf_counter() - sent)
    return waits


async def _beside(label: str, probe: Work, others: list[Work], most: float, turns: int) -> None:
    """Times the probe alone, and while each of the others is done over and over."""
    idle, busy = [], []

    async def repeat(work: Work, until: "asyncio.Task[list[float]]") -> None:
        while not until.done():
            await work()

    for _ in range(turns):
        idle.append(await _waits(probe))
        probing = asyncio.create_task(_waits(probe))
        await asyncio.gather(*(repeat(work, probing) for work in others))
        busy.append(probing.result())
    every = [wait for waits in busy for wait in waits]
    duration(f"{label}: idle", median(map(median, idle)))
    duration("  busy, p50", median(every))
    duration("  busy, p95", quantiles(every, n=20)[-1])
    compare("  busy over idle", [*map(median, busy)], [*map(median, idle)], most)


async def _quiet_table(table: Table) -> tuple[Work, Work]:
    """Its `history` and its roll, once it has a page of entries."""
    roll = partial(_send, table.wires[0], "command", {"type": "roll", "dice": "d20"})
    for _ in range(100):
        await roll()
    return partial(_send, table.wires[0], "query", {"type": "history"}), roll


async def _long_reads(db: str) -> None:
    session = write_campaign(Path(db), ENTRIES)
    async with tabletale(db) as server, resumed(server, db, session, iter(())) as loud:
        with closing(await open_table(server, rolling, "quiet")) as quiet:
            history, roll = await _quiet_table(quiet)
            for name, query in (
                ("verify", {"type": "verify"}),
                ("export html", {"type": "export", "format": "html"}),
            ):
                reads: list[Work] = [partial(_send, w, "query", query) for w in loud.wires[1:3]]
                await _beside(f"`history`, beside two of `{name}`", history, reads, 20, 3)
            await _beside("A roll, beside those exports", roll, reads, 0, 3)


def _write_full_state(db: str) -> str:
    """104 nights, and then characters and discoveries up to their limits."""
    with closing(open_store(db)) as store:
        campaign = Campaign(store)
        campaign.play_until(104)
        for _ in range(MAX_CHARACTERS // 50 - 1):
            campaign.type("spawn goblin 50")
        campaign.fold()
        # So many discoveries take minutes to play, so they go straight into the last snapshot.
        session, state, _ = campaign.head
        found = dict(DISCOVERIES.of(state))
        model = next(iter(found.values()))
        for n in range(len(found), MAX_DISCOVERIES):
            id = f"m1.{n}"
            found[id] = replace(
                model, id=id, name=f"Salt {n}", attributes={"reactivity": 10**6 + n}
            )
        snapshot = snapshot_of(session, DISCOVERIES.put(state, found))
        store.save_snapshot(snapshot)
        figure("The full state", len(snapshot.body) // 1024, "KiB")
    return session


async def _undos(db: str) -> None:
    session = _write_full_state(db)
    async with tabletale(db) as server, resumed(server, db, session, iter(())) as loud:
        with closing(await open_table(server, rolling, "quiet")) as quiet:
            _, roll = await _quiet_table(quiet)
            await _send(loud.wires[0], "command", DAMAGE)
            jumps = cycle([{"type": "undo"}, {"type": "redo"}])

            async def jump() -> None:
                await _send(loud.wires[0], "command", next(jumps))

            await _beside("A roll, beside undo and redo", roll, [jump], 5, 15)
            duration("  one undo or redo, p50", median(await _waits(jump)))


async def run() -> None:
    for measure in _undos, _long_reads:
        with database() as db:
            await measure(db)
