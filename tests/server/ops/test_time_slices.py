import threading
from asyncio import CancelledError
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletale.domain.features.crafting.search import combinations
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.server.ops import time_slices
from tabletale.server.ops.time_slices import TimeSlices
from tests.serving import PATIENCE


@pytest.fixture
def slices():
    return TimeSlices()


@pytest.fixture
def start(slices):
    with ThreadPoolExecutor(8) as pool:
        yield lambda session, work: pool.submit(slices.run, session, work)
        slices.close()


def test_sessions_get_equal_turns_however_many_reads_each_has(start, monkeypatch):
    monkeypatch.setattr(time_slices, "SLICE_SECONDS", -1)
    monkeypatch.setattr(time_slices, "_GRACE_SECONDS", PATIENCE)
    begun, turns = set(), []

    def read(name):
        while len(turns) < 600:
            begun.add(name)
            if len(begun) == 4:
                turns.append(name)
            checkpoint()

    for each in [start(n[0], lambda n=n: read(n)) for n in ("a1", "a2", "a3", "b1")]:
        each.result(PATIENCE)
    assert Counter(turns[-480:]) == {"a1": 80, "a2": 80, "a3": 80, "b1": 240}


def test_a_read_that_blocks_loses_its_turn(start):
    begun, release = threading.Event(), threading.Event()
    stuck = start("a", lambda: begun.set() or release.wait(PATIENCE))
    begun.wait()
    start("b", release.set).result(PATIENCE)
    assert stuck.result()


def test_closing_cancels_a_search_that_is_under_way(slices):
    def search():
        slices.close()
        return list(combinations({"a": 9}, {str(n): {"a": n} for n in range(1, 9)}, [3]))

    with pytest.raises(CancelledError):
        slices.run("a", search)
