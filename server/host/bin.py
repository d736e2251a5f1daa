"""Purges the deleted sessions whose time is up, and sweeps away what purged ones leave."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from tabletale.data.store.failures import StoreFailure
from tabletale.server.ops.loop_runtime import LoopRuntime

_LOOK_SECONDS = 3600

log = logging.getLogger(__name__)


@contextmanager
def tending_bin(runtime: LoopRuntime) -> Iterator[None]:
    """Looks at once, which finishes a purge that was interrupted, and then every hour."""
    task = asyncio.create_task(_tend(runtime))
    try:
        yield
    finally:
        task.cancel()


async def sweep(runtime: LoopRuntime) -> None:
    """Returns once nothing is left of any purged session. Play goes on between the slices."""
    clock = asyncio.get_running_loop().time
    while True:
        start = clock()
        if not await runtime.write(lambda store: store.sweep()):
            return
        await asyncio.sleep(clock() - start)  # The writer is left free for as long again.


async def _tend(runtime: LoopRuntime) -> None:
    while True:
        try:
            await runtime.write(lambda store: store.expire(runtime.now()))
            await sweep(runtime)
        except StoreFailure as failure:
            log.warning("The bin was not emptied this hour", extra={"cause": failure.cause})
        await asyncio.sleep(_LOOK_SECONDS)
