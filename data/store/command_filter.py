"""Tells a new command id from a possible retry without asking the database.

Each (seat, id) leaves a four-byte fingerprint. Fingerprints are kept in sorted runs, which a store
saves as they are, so loading a filter copies bytes and does no work for each entry.
"""

import sys
from array import array
from bisect import bisect_left, insort
from collections.abc import Iterable
from zlib import crc32

BLOCK = 1024
"""Fingerprints join a run this many at a time."""
RUN = 128 * BLOCK
"""A run stops growing here, so that adding a block costs the same however long the log is."""


def fingerprint(seat: str, command_id: str) -> int:
    return crc32(f"{seat} {command_id}".encode())


def merge(run: "array[int]", fingerprints: Iterable[int]) -> "array[int]":
    """A sorted run with a few more in it. The old ones move in slices, never one by one."""
    merged = array("I")
    start = 0
    for new in sorted(fingerprints):
        end = bisect_left(run, new, start)
        merged += run[start:end]
        merged.append(new)
        start = end
    return merged + run[start:]


def encode_run(run: "array[int]") -> bytes:
    return _little_endian(run[:]).tobytes()


def decode_run(stored: bytes) -> "array[int]":
    return _little_endian(array("I", stored))


def _little_endian(run: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        run.byteswap()
    return run


class CommandFilter:
    """Never misses an id that was added. Mistakes a new one once in 4,000 at a million entries."""

    def __init__(self, runs: Iterable["array[int]"] = ()) -> None:
        self._runs = list(runs)
        self._recent = array("I")

    def add(self, seat: str, command_id: str) -> None:
        insort(self._recent, fingerprint(seat, command_id))
        if len(self._recent) >= BLOCK:
            if not self._runs or len(self._runs[-1]) >= RUN:
                self._runs.append(array("I"))
            self._runs[-1] = merge(self._runs[-1], self._recent)
            self._recent = array("I")

    def might_hold(self, seat: str, command_id: str) -> bool:
        """False means that the id is new. True means: ask `Reader.find_command`."""
        wanted = fingerprint(seat, command_id)
        for run in (self._recent, *self._runs):
            at = bisect_left(run, wanted)
            if at < len(run) and run[at] == wanted:
                return True
        return False
