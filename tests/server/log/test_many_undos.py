"""However many jumps a log has, a fold neither nests without bound nor goes quadratic."""

from bisect import bisect

import pytest

from tabletale.data.entries import Entry, encode
from tabletale.data.store.records import Row
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.state import State
from tabletale.server.log.history import Fold, History, snapshot_of
from tests.server.counting import TALLY, Tallied, Tally

BLOCK = 256
SHAPES = {
    # Each is a list of jumps' targets, with 0 for an action.
    "undo and redo": [0, 0, 0, *(seq - 2 if seq % 2 else 2 for seq in range(4, 50_004))],
    "undo all the way back": [0] * 3000 + [*range(2999, 0, -1)],
    "rewinds to rewinds": [
        seq - 2500 if seq > 2500 and seq % 50 == 0 else 0 for seq in range(9000)
    ],
}


class Log:
    """A `Source` in memory that counts the rows that it gives."""

    def __init__(self, targets):
        self.read, self.snapshots, self._rows, self.totals = 0, {}, [], [0]
        for seq, to in enumerate(targets, 1):
            entry = Entry(
                seq, 0, "s1", "", "", Tally(1), (Restored(to) if to else Tallied(1),), 1, 0
            )
            self._rows.append(Row("a", seq, "s1", "", encode(entry).body, b""))
            self.totals.append(self.totals[to] if to else self.totals[-1] + 1)
        Fold(self.history(), self._save).state_from(State("counting"), None)

    def _save(self, state):
        self.snapshots[state.seq] = snapshot_of("a", state)

    def history(self):
        self.read, self._seqs = 0, sorted(self.snapshots)
        return History(self, "a", "counting")

    def rows(self, session, first=1, last=None, *, backward=False):
        for row in self._rows[first - 1 : last]:
            self.read += 1
            yield row

    def snapshot(self, session, version, at=None):
        count = len(self._seqs) if at is None else bisect(self._seqs, at)
        return self.snapshots[self._seqs[count - 1]] if count else None

    def pack(self, digest):
        return None


@pytest.mark.usefixtures("world")  # It installs the counting ruleset.
@pytest.mark.parametrize("shape", SHAPES)
def test_the_rows_read_for_a_state_are_bounded_with_or_without_snapshots(shape):
    log, size = Log(SHAPES[shape]), len(SHAPES[shape])

    def rows_read_for(seq):
        assert TALLY.of(log.history().state_at(seq)) == log.totals[seq]
        return log.read

    assert max(map(rows_read_for, range(size, 0, -size // 40))) <= 2 * BLOCK
    # One more block at most for each jump that is too long for the fold's cache.
    most = size + BLOCK * len({to for seq, to in enumerate(SHAPES[shape]) if 0 < to < seq - 2000})
    log.snapshots = {seq: each for seq, each in log.snapshots.items() if seq % BLOCK == 0}
    assert rows_read_for(size) <= 2 * most
    log.snapshots = {}
    assert rows_read_for(size) <= most


def test_undo_and_redo_read_no_snapshot_and_save_a_few_in_each_block(world, monkeypatch):
    world.load(snapshot_every=50)
    gm = world.enter()
    gm.do("tally 7")
    monkeypatch.setattr(world.store, "snapshot", lambda *_: pytest.fail("A snapshot was read."))
    for _ in range(100):
        assert gm.do("undo")["type"] == gm.do("redo")["type"] == "ack"
    assert TALLY.of(world.session.state) == 7
    assert [each.seq for each in world.store.snapshots(world.id)] == [1, 50, 100, 150, 200]
