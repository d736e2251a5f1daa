"""A session whose log has lost entries is not played on, whatever snapshots it has."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.log.replay.playback import Playback
from tests.server.cluster.fixtures import postgres, postgres_url  # noqa: F401
from tests.server.stepping import World


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    return (
        tmp_path / "t.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    )


def delete(db, session, which):
    query = f"DELETE FROM entries WHERE session = '{session}' AND {which}"
    if isinstance(db, str):
        with psycopg.connect(db, options="-c search_path=tabletale") as connection:
            connection.execute(query)
    else:
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(query)


@pytest.fixture
def world(db):
    """Its log has nine entries, and a snapshot at the last."""
    world = World(db, "swill")
    with closing(world.store):
        gm = world.enter()
        for _ in range(8):
            gm.do("roll d6")
        world.journal.save_snapshots()
        yield world


@pytest.mark.parametrize(
    ("which", "first"),
    [("seq = 1", 1), ("seq IN (4, 7)", 4), ("seq = 9", 9), ("seq > 5", 6), ("true", 1)],
)
def test_the_first_missing_entry_is_named_though_a_snapshot_covers_it(db, world, which, first):
    world.load()
    assert [snapshot.seq for snapshot in world.store.snapshots(world.id)][-1] == world.head == 9
    delete(db, world.id, which)
    with pytest.raises(Refusal, match=f"entry {first} is missing. The host") as refusal:
        world.load()
    assert refusal.value.code == "damaged"


@pytest.mark.parametrize("backward", [False, True])
def test_a_replay_does_not_take_a_lost_end_for_the_end(db, world, backward):
    delete(db, world.id, "seq > 5")
    playback = Playback(world.journal.history, world.journal.head.state)
    with pytest.raises(Refusal, match="entry 6 is missing"):
        list(playback.transitions(backward=backward))
