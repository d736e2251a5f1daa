"""A private PostgreSQL on a free loopback port, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import psycopg

PASSWORD = "correct-horse"
_databases = count(1)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(holds: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"{holds} did not come true")
        time.sleep(0.02)


def find_pg_ctl() -> str | None:
    """Debian keeps it off the PATH. The tests freeze and kill with POSIX signals."""
    if os.name != "posix":
        return None
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return shutil.which("pg_ctl") or (str(debian[-1]) if debian else None)


def _program(name: str) -> str:
    return str(Path(str(find_pg_ctl())).resolve().with_name(name))


def sql(url: str, query: str, *values: object) -> list[tuple[Any, ...]]:
    with psycopg.connect(url, autocommit=True) as db:
        cursor = db.execute(query.encode(), values or None)
        return cursor.fetchall() if cursor.description else []


def wait_for_goodbyes(location: object) -> None:
    """PostgreSQL takes a moment to notice that a store has closed its connections."""
    ours = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
    if isinstance(location, str):
        wait_until(lambda: not sql(location, f"{ours} AND application_name = 'tabletale'"))


class Postgres:
    """Without `durable` it never flushes, which only a crash of the whole machine would show."""

    def __init__(self, *, durable: bool = False, standby_of: "Postgres | None" = None) -> None:
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="tabletale-postgres-"))
        self._data = self._folder / "data"
        (self._folder / "password").write_text(PASSWORD)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        if standby_of:
            source = standby_of.url("postgres")
            self._run("pg_basebackup", "-d", source, "-R", "--checkpoint=fast", "--no-sync")
        else:
            options = "-U gm -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
            self._control("initdb", "-o", options)
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {durable}\n"
            )
        self.start()

    @property
    def pid(self) -> int:
        return int((self._data / "postmaster.pid").read_text().split()[0])

    def url(self, database: str) -> str:
        return f"postgresql://gm:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options: str = "") -> str:
        name = f"table{next(_databases)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def start(self) -> None:
        if not self._is_running():
            self._control("start", "--log", "log")

    def crash(self) -> None:
        """Stops it with no checkpoint and no goodbye, so that starting it replays its log."""
        if self._is_running():
            self._control("stop", "--mode", "immediate")

    def promote(self) -> None:
        self._control("promote")

    def dump(self, url: str) -> bytes:
        return subprocess.check_output([_program("pg_dump"), "--no-owner", url])

    def load(self, url: str, dump: bytes) -> None:
        command = [_program("psql"), "--no-psqlrc", "--set=ON_ERROR_STOP=1", url]
        subprocess.run(command, input=dump, stdout=subprocess.DEVNULL, check=True)

    def close(self) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def _is_running(self) -> bool:
        return (self._data / "postmaster.pid").exists()

    def _control(self, *arguments: str) -> None:
        self._run("pg_ctl", *arguments, "--silent")

    def _run(self, program: str, *arguments: str) -> None:
        command = [_program(program), *arguments, "--pgdata", str(self._data)]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)
