"""What every store must do with sessions that are archived, deleted and purged."""

from contextlib import closing

import msgspec
import pytest

from tabletale.data.store.copying import copy_store
from tabletale.data.store.failures import Conflict
from tabletale.data.store.location import open_reader, open_store
from tabletale.data.store.pieces import PIECE_BYTES
from tabletale.data.store.records import SWEPT_PIECES, SWEPT_ROWS, Append, Effects, Snapshot
from tests.data.store.logs import append_of, log, new
from tests.data.store.test_backups import leave_free
from tests.data.store.test_contract import location  # noqa: F401

HOUR = 3600 * 1000
DAY = 24 * HOUR
YEAR = 365 * DAY
THEN = 56 * YEAR
OWN, SHARED = "a" * 64, "b" * 64
TABLES = ("sessions", "entries", "tokens", "joins", "snapshots", "attachments", "citations")


def fill(store):
    """Session a has things of its own, and others that its fork, b, has too."""
    packs = {OWN: b"own pack", SHARED: b"shared pack"}
    pictures = {"own": b"o" * 10 * PIECE_BYTES, "shared": b"s" * 6 * PIECE_BYTES}
    rows = log("a", 600)
    rows[0] = rows[0]._replace(body=msgspec.msgpack.encode([OWN, SHARED]))
    store.create(new("a"), rows, Effects({"s1": "gm"}, {"secret": "s1"}, packs, None, pictures))
    del packs[OWN], pictures["own"]
    rows = [log("b", 1)[0]._replace(body=msgspec.msgpack.encode([SHARED]))]
    store.create(new("b"), rows, Effects({"s1": "other"}, {}, packs, None, pictures))
    for seq in (256, 512):
        store.save_snapshot(Snapshot("a", seq, "v1", b"state"))


def held(reader, id):
    pictures = {digest: reader.attachment(id, digest) for digest in reader.attachments(id)}
    logged = list(reader.rows(id)), list(reader.snapshots(id))
    return logged, reader.tokens(id), reader.joins(id), pictures


def purge(store, id, was="active"):
    assert store.set_status(id, was, "purged", THEN)
    while store.sweep():
        pass


@pytest.mark.parametrize("status", ["archived", "deleted"])
def test_a_session_that_is_put_away_loses_nothing_and_comes_back(store, status):
    fill(store)
    before = held(store, "a")
    assert store.set_status("a", "active", status, THEN)
    assert not store.set_status("a", "active", "purged", THEN)
    assert not store.sweep()
    assert (store.session("a").status, store.session("a").since) == (status, THEN)
    assert store.set_status("a", status, "active", THEN)
    assert held(store, "a") == before
    assert store.append([Append("a", 600, log("a", 601)[600:], epoch=store.recall("a"))]) == [None]


def test_a_deleted_session_takes_no_entry(store):
    rows = log("a", 3)
    store.create(new("a"), rows[:1])
    assert store.append([append_of(rows[1])]) == [None]
    store.set_status("a", "active", "deleted", THEN)
    late = [append_of(rows[2]), Append("a", 2, rows[2:], epoch=store.recall("a"))]
    assert list(map(type, store.append(late))) == [Conflict, Conflict]


def test_a_new_title_is_not_play(store):
    store.create(new("a"), log("a", 1))
    store.append([append_of(log("a", 2)[1], effects=Effects(title="Ruin"))])
    assert (store.session("a").title, store.session("a").played) == ("Ruin", 1000)


def test_a_purge_goes_in_slices_outlives_its_writer_and_spares_what_is_shared(location, sql):  # noqa: F811
    def left():
        return sql("SELECT (SELECT count(*) FROM entries), count(*) FROM pieces")[0]

    with closing(open_store(location)) as store:
        fill(store)
        fork = held(store, "b")
        store.set_status("a", "active", "purged", THEN)
        assert [info.id for info in store.sessions()] == ["b"]
        assert not store.set_status("a", "purged", "active", THEN)
    more = True
    while more:
        entries, pieces = left()
        with closing(open_store(location)) as store:
            store.save_snapshot(Snapshot("a", 600, "v1", b"late"))
            more = store.sweep()
        assert left()[0] >= entries - SWEPT_ROWS
        assert left()[1] >= pieces - SWEPT_PIECES
    assert left() == (1, 6)
    for table in TABLES:
        key = "id" if table == "sessions" else "session"
        assert sql(f"SELECT * FROM {table} WHERE {key} = 'a'") == []
    with closing(open_store(location)) as store:
        assert (store.packs(), held(store, "b")) == ([SHARED], fork)
        purge(store, "b")
        assert (store.packs(), left(), store.is_unused()) == ([], (0, 0), False)
        store.create(new("a"), log("a", 1))


def test_an_id_that_is_taken_again_during_its_purge_inherits_nothing(store):
    fill(store)
    store.set_status("a", "active", "purged", THEN)
    store.sweep()
    store.create(new("a"), log("a", 1), Effects(packs={OWN: b"own pack"}))
    assert not store.sweep()
    assert (held(store, "a"), store.packs()) == (((log("a", 1), []), {}, {}, {}), [OWN, SHARED])


def test_a_picture_that_is_brought_again_during_its_purge_is_whole(store):
    body = b"o" * 10 * PIECE_BYTES
    store.create(new("a"), log("a", 1), Effects(attachments={"own": body}))
    store.set_status("a", "active", "purged", THEN)
    store.sweep()
    store.create(new("b"), log("b", 1), Effects(attachments={"own": body}))
    while store.sweep():
        pass
    assert store.attachment("b", "own") == body


@pytest.mark.parametrize(
    ("deleted", "error"),
    [
        (THEN, lambda day: 0),
        (THEN, lambda day: 10 * YEAR if day >= 29 else 0),
        (0, lambda day: 0),
        (THEN, lambda day: 20 * DAY if day % 2 else 0),
    ],
    ids=["right", "set ahead", "wrong when deleted", "two clocks"],
)
def test_the_bin_keeps_a_session_for_30_days_whatever_the_clock_says(store, deleted, error):
    assert store.is_unused()
    for id, status in (("a", "deleted"), ("b", "archived")):
        store.create(new(id), log(id, 1))
        store.set_status(id, "active", status, deleted)
    for day in range(1, 31):
        store.expire(THEN + day * DAY + error(day))
    assert store.session("a").status == "deleted"
    store.expire(THEN + 31 * DAY + error(31))
    assert [info.id for info in store.sessions()] == ["b"]


def test_a_backup_and_a_move_keep_statuses_and_know_whose_packs_are_whose(store, tmp_path):
    fill(store)
    store.set_status("a", "active", "deleted", THEN)
    store.set_status("b", "active", "archived", THEN)
    store.backup(tmp_path / "backup.db")
    with closing(open_reader(tmp_path / "backup.db")) as backup:
        assert backup.sessions() == store.sessions()
        purge(store, "a", "deleted")
        purge(store, "b", "archived")
        copy_store(backup, store)
        assert backup.sessions() == store.sessions()
    store.expire(THEN + YEAR)
    purge(store, "a", "deleted")
    assert store.packs() == [SHARED]


def test_a_files_room_is_used_again_and_then_given_back_with_nothing_left_to_read(
    path, monkeypatch
):
    def make(id):
        picture = {id: f"secret of {id}".encode() * 500_000}
        store.create(new(id), log(id, 500), Effects({"s1": f"token of {id}"}, attachments=picture))

    with closing(open_store(path)) as store:
        make("a")
    full = path.stat().st_size
    with closing(open_store(path)) as store:
        purge(store, "a")
        make("b")
        purge(store, "b")
    assert path.stat().st_size < 1.05 * full
    assert not [
        said for said in (b"secret of", b"token of", b"tale of") if said in path.read_bytes()
    ]
    with monkeypatch.context() as patch:
        leave_free(patch, 1000)
        with closing(open_store(path)):
            assert path.stat().st_size >= full
    with closing(open_store(path)):
        assert path.stat().st_size < full / 50
