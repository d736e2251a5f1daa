"""A private PostgreSQL that flushes every commit, as something whose CPU can be read."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bench.processes import Process
from tests.server.cluster.postgres import Postgres, find_pg_ctl


class Database(Process):
    def cpu(self) -> float:
        """Of the postmaster and all its children, those that have ended included."""
        folder = Path(f"/proc/{self.pid}")
        fields = (folder / "stat").read_text().rpartition(")")[2].split()
        used = super().cpu() + (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
        for child in (folder / f"task/{self.pid}/children").read_text().split():
            with suppress(OSError):
                used += Process(int(child), {}).cpu()
        return used


@contextmanager
def private_postgres() -> Iterator[Postgres]:
    if not find_pg_ctl():
        raise SystemExit("This benchmark starts a PostgreSQL of its own; install `postgresql`.")
    with closing(Postgres(durable=True)) as postgres:
        yield postgres
