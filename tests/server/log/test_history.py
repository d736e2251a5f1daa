import random

import pytest

from tabletale.data.chain import checked
from tabletale.data.snapshots import snapshot_version
from tabletale.data.store.records import Snapshot
from tabletale.domain.features.table.chat import Say
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.log.history import History


def play(world, steps, seed=1):
    """A random game with many undos. Gives the live state after each entry."""
    choose, gm = random.Random(seed), world.enter()
    states = {1: world.session.state}
    for _ in range(steps):
        back = f"back_to {choose.randint(1, world.head)}"
        ack = gm.do(choose.choice(["tally 1000", "tally 2", "roll d6", "say hi", back]))
        states[ack["seq"]] = world.session.state
    return states


@pytest.mark.parametrize("snapshots", ["kept", "deleted", "damaged"])
def test_the_state_at_every_entry_is_what_it_was_live(world, snapshots):
    world.load(snapshot_every=16)
    states = play(world, 120)
    if snapshots == "deleted":
        world.store.delete_snapshots()
    elif snapshots == "damaged":
        world.save(Snapshot(world.id, 60, snapshot_version(world.journal.book), b"\xc1"))
    history = History(world.store, world.id, "counting")
    assert {seq: history.state_at(seq) for seq in states} == states
    assert len(list(checked(world.store.rows(world.id)))) == 121
    world.load()
    assert world.session.state == states[121]


def test_a_fold_reads_each_entry_once_however_many_undos_it_meets(world, monkeypatch):
    play(world, 150)
    world.store.delete_snapshots()
    history, read = History(world.store, world.id, "counting"), []
    decode = history.reader.decode
    monkeypatch.setattr(history.reader, "decode", lambda body: read.append(1) or decode(body))
    history.state_at()
    assert len(read) == 151


def test_snapshots_are_taken_as_play_goes_on_and_at_the_end_and_again_when_lost(world):
    def near(*seqs):
        return [world.journal.history.snapshot_near(seq).seq for seq in seqs]

    world.load(snapshot_every=10)
    gm = world.enter()
    for _ in range(24):
        gm.do("tally 1")
    world.session.close("Bye.")
    assert near(9, 19, 24, 25) == [0, 10, 20, 25]
    world.store.delete_snapshots()
    world.load(snapshot_every=10)
    assert near(9, 19, 24, 25) == [0, 10, 20, 20]
    world.session.close("Bye.")
    assert near(9, 19, 24, 25) == [0, 10, 20, 25]


def test_an_entry_keeps_who_sent_what_and_when(world):
    world.time = 1234
    world.enter().do("say hi", id="x")
    history = world.journal.history
    entry = history.entry(2)
    assert (entry.seq, entry.time, entry.seat, entry.id, entry.roll) == (2, 1234, "s1", "x", 0)
    assert history.reader.command_of(entry) == Say("hi")
    with pytest.raises(Refusal, match="no entry 3"):
        history.state_at(3)
