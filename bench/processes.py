"""Servers as processes of their own, pinned to a core, and what they cost. This needs Linux."""

import asyncio
import json
import os
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tabletale.data.store.location import backup_folder


@dataclass(frozen=True)
class Process:
    pid: int
    ready: dict[str, Any]
    """The line of JSON that it printed once it was listening."""

    def cpu(self) -> float:
        """Seconds so far, on all of its threads, the kernel's share included."""
        return time.clock_gettime(~self.pid << 3 | 2)  # As `clock_getcpuclockid` makes it.

    def memory(self) -> int:
        """Resident bytes."""
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def open_files(self) -> int:
        return len(list(Path(f"/proc/{self.pid}/fd").iterdir()))


@asynccontextmanager
async def started(*command: str | Path, core: int = -1) -> AsyncIterator[Process]:
    """`core` is an index into the cores that we may use."""
    pinned = sorted(os.sched_getaffinity(0))[core]
    process = await asyncio.create_subprocess_exec(
        "taskset", "-c", str(pinned), *command, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert process.stdout
        if not (ready := await process.stdout.readline()):
            raise RuntimeError(f"This did not start: {' '.join(map(str, command))}")
        yield Process(process.pid, json.loads(ready))
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@asynccontextmanager
async def tabletale(
    db: str, *options: str, core: int = -1, backups: bool = False
) -> AsyncIterator[Process]:
    """A backup of what a benchmark has just stored would be counted as the cost of its commands."""
    folder = backup_folder(db)
    were_on = folder.settings.on
    folder.switch(backups)
    serve = ("serve", "--json", "--port", "0", "--rate-limit", "0", "--db", db, *options)
    try:
        async with started(sys.executable, "-m", "tabletale", *serve, core=core) as process:
            yield process
    finally:
        folder.switch(were_on)


@contextmanager
def database(given: str | None = None) -> Iterator[str]:
    """The one that `--db` named, or else a SQLite file that lasts as long as the `with`."""
    with TemporaryDirectory() as folder:
        yield given or str(Path(folder, "bench.db"))
