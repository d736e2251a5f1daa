"""Durable rolls on PostgreSQL against SQLite, and what it costs to pass every socket on."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from statistics import median

from bench.load import SESSIONS, Load, compare, take_turns
from bench.measuring import duration
from bench.processes import Process, database, tabletale
from bench.shared import Database, private_postgres
from bench.tables import PLAYERS, Table, greet, rolling, seated, served, socket_url
from tests.server.cluster.crowd import new_sessions


@dataclass
class Beside(Load):
    """Also notes the CPU of one more process in each turn."""

    other: Process = field(kw_only=True)
    other_name: str = field(kw_only=True)
    other_cpu: list[float] = field(default_factory=list)

    async def turn(self, each: int) -> None:
        before = self.other.cpu()
        await super().turn(each)
        self.other_cpu.append((self.other.cpu() - before) / len(self.waits[-1]))

    def forget(self) -> None:
        super().forget()
        self.other_cpu = []

    def report(self) -> None:
        super().report()
        duration(f"  {self.other_name}'s CPU a command", median(self.other_cpu))


@asynccontextmanager
async def forwarded(
    db: str, owner: Process, other: Process, sessions: int
) -> AsyncIterator[Beside]:
    """Tables whose five sockets all came to the wrong server."""
    async with AsyncExitStack() as stack:
        tables = []
        for made in await new_sessions(db, sessions):
            path = f"/ws/{made['session']}"
            with closing(await greet(socket_url(owner, path), made["gm_token"])):
                url = socket_url(other, path)
                wires = [await greet(url, made["gm_token"])]
            wires += [await greet(url, made["invite_token"], name) for name in PLAYERS]
            tables.append(stack.enter_context(closing(Table(wires, rolling("")))))
        name = f"PostgreSQL, passed on, {sessions} at once"
        yield Beside(name, [owner], tables, other=other, other_name="the passing server")


async def run() -> None:
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        postgres = stack.enter_context(private_postgres())
        db, itself = postgres.new_database(), Database(postgres.pid, {})
        owner, other = await enter(tabletale(db)), await enter(tabletale(db, core=0))

        sqlite = await enter(served("SQLite", stack.enter_context(database()), rolling))
        tables = (await enter(seated("", [owner], rolling))).tables
        direct = Beside("PostgreSQL", [owner], tables, other=itself, other_name="the database")
        passed = await enter(forwarded(db, owner, other, SESSIONS))
        await take_turns([sqlite, direct, passed], each=20)
        compare("The server's CPU on PostgreSQL, over SQLite", direct.cpu, sqlite.cpu, most=1.5)
        compare("The database's CPU, over the server's", direct.other_cpu, direct.cpu)
        both = [a + b for a, b in zip(passed.cpu, passed.other_cpu, strict=True)]
        compare("Both servers' CPU when passed on, over direct", both, direct.cpu)

        alone = await enter(seated("PostgreSQL, one session", [owner], rolling, sessions=1))
        passed_alone = await enter(forwarded(db, owner, other, 1))
        await take_turns([alone, passed_alone], each=50)
        compare("Its latency when passed on, over direct", passed_alone.medians, alone.medians)
