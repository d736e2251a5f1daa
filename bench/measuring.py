"""The stopwatch, and the lines that every benchmark prints."""

import time
from collections.abc import Callable

MIB = 2**20


def seconds(
    work: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The best of several runs, since other load only ever adds time."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def figure(label: str, value: float, unit: str = "") -> None:
    digits = 0 if isinstance(value, int) or value >= 1000 else 2
    print(f"  {label:<60}{value:>14,.{digits}f} {unit}".rstrip(), flush=True)


def duration(label: str, took: float) -> None:
    scale, unit = (1, "s") if took >= 1 else (1e3, "ms") if took >= 1e-3 else (1e6, "µs")
    figure(label, took * scale, unit)


def ratio(label: str, of: float, to: float) -> None:
    figure(label, of / to, "×")


def verdict(value: float, most: float) -> str:
    return f"at most {most:g}: {'met' if value <= most else 'MISSED'}"
