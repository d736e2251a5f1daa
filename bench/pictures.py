"""What one table waits while another's GM sends a 20 MB picture.

Both tables are at one real server, which is pinned to one core. The quiet table rolls first alone,
and then for as long as the picture takes: while its parts arrive, and while it is read and stored.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from io import BytesIO
from itertools import chain
from statistics import median, quantiles

from msgspec.msgpack import encode
from PIL import Image

from bench.load import compare
from bench.measuring import duration, figure
from bench.processes import Process, database, tabletale
from bench.tables import Table, ask, greet, open_table, rolling, socket_url
from tabletale.client import Client, connect
from tabletale.protocol.links import parse_host_link

TURNS = 3
IDLE_ROLLS = 100
SIDE = 2600


def _noise() -> bytes:
    file = BytesIO()
    Image.frombytes("RGB", (SIDE, SIDE), random.Random(0).randbytes(3 * SIDE**2)).save(file, "PNG")
    return file.getvalue()


async def timed_roll(table: Table) -> float:
    table.prepare(1)
    await asyncio.sleep(0.01)
    sent = time.perf_counter()
    await table.play()
    return time.perf_counter() - sent


async def gm_link(server: Process) -> str:
    token = parse_host_link(server.ready["host"]).token
    with closing(await greet(socket_url(server, "/host"), token)) as host:
        made = await ask(host, encode({"type": "command", "id": "1", "command": {"type": "new"}}))
    return str(made["result"]["links"]["gm"])


async def beside_a_quiet_table(what: str, send: Callable[[Client], Awaitable[object]]) -> None:
    idle, busy, took = [], [], []
    for _ in range(TURNS):
        with database() as db:
            async with tabletale(db) as server, connect(await gm_link(server)) as gm:
                await gm.send("place Crypt")
                with closing(await open_table(server, rolling, "quiet")) as quiet:
                    idle.append(
                        [await timed_roll(quiet) for _ in range(2 * IDLE_ROLLS)][IDLE_ROLLS:]
                    )
                    began, waits = time.perf_counter(), []
                    sending = asyncio.ensure_future(send(gm))
                    while not sending.done():
                        waits.append(await timed_roll(quiet))
                    await sending
                    took.append(time.perf_counter() - began)
                    busy.append(waits)
    alone, beside = [*map(median, idle)], [*map(median, busy)]
    duration("Taking it in", median(took))
    duration("`roll`, idle", median(alone))
    duration(f"  beside the {what}, p50", median(beside))
    duration("  p95", quantiles(chain(*busy), n=20)[-1])
    duration("  the longest", max(chain(*busy)))
    compare("  p50 over idle", beside, alone, 3)


async def run() -> None:
    picture = _noise()
    figure("The picture", len(picture) / 1e6, "MB")
    await beside_a_quiet_table("picture", lambda gm: gm.set_picture("Crypt", picture))
