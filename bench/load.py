"""The load generator: many tables at once, each with one command in flight.

Servers that are compared take short turns, so that whatever else the machine is doing falls on all
of them alike. A ratio is the median of those turns' ratios.
"""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median, quantiles
from typing import Protocol

from bench.measuring import duration, figure, verdict
from bench.processes import Process

SESSIONS = 50
SOCKETS = 5
TURNS = 15
WARM_UP = 3
"""The length, in turns, of the play before any is measured."""
_PATIENCE_SECONDS = 120


class Table(Protocol):
    """One session's sockets."""

    def prepare(self, commands: int) -> None:
        """Does, before the clock starts, whatever so many commands need."""

    async def play(self) -> None:
        """Sends one command and waits until it is accepted. A refusal raises."""


@dataclass
class Load:
    """Tables at one server or several, and what each turn of play there has cost."""

    name: str
    servers: Sequence[Process]
    tables: Sequence[Table]
    cpu: list[float] = field(default_factory=list)
    """The servers' seconds for one command."""
    rates: list[float] = field(default_factory=list)
    waits: list[list[float]] = field(default_factory=list)

    async def turn(self, each: int) -> None:
        """Every table plays so many commands."""
        waits: list[float] = []

        async def play(table: Table) -> None:
            for _ in range(each):
                sent = time.perf_counter()
                await table.play()
                waits.append(time.perf_counter() - sent)

        for table in self.tables:
            table.prepare(each)
            await asyncio.sleep(0)  # Or the server's pings go unanswered, among many tables.
        start, used = time.perf_counter(), self._used()
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await asyncio.gather(*map(play, self.tables))
        self.cpu.append((self._used() - used) / len(waits))
        self.rates.append(len(waits) / (time.perf_counter() - start))
        self.waits.append(waits)

    def forget(self) -> None:
        self.cpu, self.rates, self.waits = [], [], []

    @property
    def medians(self) -> list[float]:
        """Of each turn's latencies."""
        return [median(waits) for waits in self.waits]

    def report(self) -> None:
        percentiles = quantiles((wait for waits in self.waits for wait in waits), n=100)
        figure(self.name, round(median(self.rates)), "commands/s")
        duration("  CPU a command", median(self.cpu))
        duration("  latency, p50", percentiles[49])
        duration("  latency, p99", percentiles[98])

    def _used(self) -> float:
        return sum(server.cpu() for server in self.servers)


async def take_turns(loads: Sequence[Load], each: int, turns: int = TURNS) -> None:
    """Warms each up, measures them in turn, and prints their figures."""
    for load in loads:
        await load.turn(WARM_UP * each)
        load.forget()
    for _ in range(turns):
        for load in loads:
            await load.turn(each)
    for load in loads:
        load.report()


def compare(label: str, of: Sequence[float], to: Sequence[float], most: float = 0) -> None:
    """Prints the median ratio, its quartiles, and whether it meets a target of at `most`."""
    low, middle, high = quantiles(a / b for a, b in zip(of, to, strict=True))
    target = f"; {verdict(middle, most)}" if most else ""
    figure(label, middle, f"× ({low:.2f} to {high:.2f}{target})")
