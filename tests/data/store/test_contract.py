"""What every store must do."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zlib import crc32

import pytest

from tabletale.data.chain import checked
from tabletale.data.store.failures import Conflict, Repeated, SessionExists
from tabletale.data.store.location import open_reader, open_store, restore
from tabletale.data.store.records import INVITE, Append, Effects, SessionInfo, Snapshot
from tabletale.domain.kernel.refusal import Refusal
from tests.data.store.logs import append_of, log, new
from tests.server.cluster.postgres import wait_for_goodbyes

TWINS = ("57808413f291", "2c98d205c6db")
EFFECTS = Effects({"s1": "gm", INVITE: "come"}, {"secret": "s1"}, {"digest": b"\x00pack"})


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, path):
    """An empty place for each kind of store."""
    return path if request.param == "sqlite" else request.getfixturevalue("postgres_url")


def test_a_session_is_made_whole_and_outlives_the_writer(location):
    rows = log("a", 3)
    with closing(open_store(location)) as store:
        store.create(new("a"), rows, EFFECTS)
    with closing(open_reader(location)) as reader:
        info = SessionInfo("a", "The tale of a", "swill", 1000, 3, rows[-1].hash, 1000)
        assert reader.sessions() == [info] == [reader.session("a")]
        assert list(reader.rows("a")) == rows
        assert reader.tokens("a") == EFFECTS.tokens
        assert reader.joins("a") == EFFECTS.joins
        assert reader.pack("digest") == b"\x00pack"


@pytest.mark.parametrize("session", ["b", "", "' OR 1 --", "a\x00", "%"])
def test_a_missing_session_reads_as_empty(store, session):
    store.create(new("a"), log("a", 3), EFFECTS)
    assert store.session(session) is None
    assert list(store.rows(session)) == []
    assert store.tokens(session) == store.joins(session) == {}
    assert store.find_command(session, "s1", "c1") is None
    assert store.snapshot(session, "v1") is None


def test_a_failed_creation_leaves_nothing(store):
    with pytest.raises(Conflict):
        store.create(new("a"), log("a", 3)[::2], EFFECTS)
    assert (store.sessions(), store.tokens("a"), store.pack("digest")) == ([], {}, None)


def test_an_id_is_taken_once(store):
    store.create(new("a"), log("a", 1))
    store.begin_import(new("b"))
    for session in "ab":
        with pytest.raises(SessionExists):
            store.create(new(session), log(session, 2))
        with pytest.raises(SessionExists):
            store.begin_import(new(session))


def test_the_last_played_is_listed_first(store):
    store.create(new("a", created=1), log("a", 1))
    store.create(new("b", created=2), log("b", 1))
    assert [info.id for info in store.sessions()] == ["b", "a"]
    store.append([append_of(log("a", 2)[1])])
    first, second = store.sessions()
    assert (first.id, first.head, second.id) == ("a", 2, "b")
    assert first.played == pytest.approx(time.time() * 1000, abs=60_000)


@pytest.mark.parametrize(
    ("first", "last"),
    [(1, None), (0, 10**30), (256, 257), (2, 513), (600, 600), (601, None), (5, 4), (1, 0)],
)
def test_a_range_reads_both_ways(store, first, last):
    rows = log("a", 600)
    store.create(new("a"), rows)
    store.create(new("b"), log("b", 700))
    wanted = rows[max(first - 1, 0) : last]
    assert list(store.rows("a", first, last)) == wanted
    assert list(store.rows("a", first, last, backward=True)) == wanted[::-1]


@pytest.mark.parametrize("seqs", [[2], [4], [3, 5]], ids=["stale", "ahead", "gap"])
def test_a_conflict_fails_its_session_alone(store, seqs):
    a, b = log("a", 5), log("b", 3)
    store.create(new("a"), a[:2])
    store.create(new("b"), b[:1])
    bad = append_of(*(a[seq - 1] for seq in seqs), effects=EFFECTS)
    outcomes = store.append([append_of(b[1]), bad, append_of(b[2]), append_of(*log("nobody", 1))])
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict] * 2
    assert (list(store.rows("a")), list(store.rows("b"))) == (a[:2], b)
    assert (store.tokens("a"), store.pack("digest")) == ({}, None)


def test_a_new_token_or_none_ends_the_old_token_and_its_join_secret(store):
    tokens, joins = {"s1": "1", "s2": "2", "s3": "3"}, {"j1": "s1", "j2": "s2", "j3": "s3"}
    for session in "ab":
        store.create(new(session), log(session, 1), Effects(tokens, joins))
    assert store.append([Append("a", 1, [], Effects({"s1": "fresh", "s2": None}))]) == [None]
    assert (store.tokens("a"), store.joins("a")) == ({"s1": "fresh", "s3": "3"}, {"j3": "s3"})
    assert (store.tokens("b"), store.joins("b")) == (tokens, joins)


def test_tokens_keep_their_order(store):
    tokens = {"s10": "a", "s2": "b", INVITE: "c", "s1": "d"}
    store.create(new("a"), log("a", 1), Effects(tokens))
    assert list(store.tokens("a").items()) == list(tokens.items())


def test_a_command_id_may_be_any_text(store):
    rows = [row._replace(command_id=f"\x00'\\ é🎲{row.seq}") for row in log("a", 2)]
    store.create(new("a"), rows)
    assert store.find_command("a", "s2", rows[1].command_id) == rows[1]


def test_a_log_is_whole_up_to_its_head_whatever_follows_it_in_the_store(store):
    store.create(new("a"), log("a", 3))
    store.create(new("b"), log("b", 9))
    assert [store.is_whole("a", last) for last in range(1, 6)] == [True] * 3 + [False] * 2
    assert not store.is_whole("", 1)


def test_a_pack_is_replaced_only_by_saving_it(store):
    store.create(new("a"), log("a", 1), Effects(packs={"digest": b"first"}))
    store.create(new("b"), log("b", 1), Effects(packs={"digest": b"second"}))
    assert store.pack("digest") == b"first"
    store.save_pack("digest", b"third")
    store.save_pack("another", b"\x00")
    assert [(d, store.pack(d)) for d in store.packs()] == [
        ("another", b"\x00"),
        ("digest", b"third"),
    ]


def test_a_repeated_command_fails_alone_and_is_found(store):
    logs = {f"s{number}": log(f"s{number}", 3) for number in range(120)}
    for session, rows in logs.items():
        store.create(new(session), rows[:2])
    batch = [append_of(rows[2]) for rows in logs.values()]
    batch[0] = append_of(logs["s0"][2]._replace(command_id="c1"))  # Another seat had that id.
    again = logs["s110"][2]._replace(seat="s1", command_id="c1")
    batch[110] = append_of(again, effects=EFFECTS)
    outcomes = store.append(batch)
    assert {n: type(outcome) for n, outcome in enumerate(outcomes) if outcome} == {110: Repeated}
    assert (store.session("s110").head, store.tokens("s110")) == (2, {})
    assert store.find_command("s110", "s1", "c1") == logs["s110"][0]
    assert store.find_command("s110", "s9", "c1") is None
    assert store.append([append_of(logs["s110"][2])]) == [None]


def test_ids_that_share_a_checksum_are_told_apart(store):
    rows = log("a", 2)
    one, other = (rows[n]._replace(seat="s1", command_id=id) for n, id in enumerate(TWINS))
    assert len({crc32(f"s1 {id}".encode()) for id in TWINS}) == 1
    store.create(new("a"), [one])
    assert store.find_command("a", "s1", other.command_id) is None
    assert store.append([append_of(other)]) == [None]
    assert [store.find_command("a", "s1", id) for id in TWINS] == [one, other]


def test_the_nearest_snapshot_of_the_right_version_is_found(store):
    for session in "ab":
        store.create(new(session), log(session, 40))
        for seq, version in [(10, "v0"), (10, "v1"), (20, "v1"), (30, "v0")]:
            store.save_snapshot(Snapshot(session, seq, version, b"%d" % seq))
    assert store.snapshot("a", "v1") == Snapshot("a", 20, "v1", b"20")
    assert [store.snapshot("a", "v1", at).seq for at in (10, 19, 20, 35)] == [10, 10, 20, 20]
    assert store.snapshot("a", "v1", 9) is None
    assert [(s.seq, s.version) for s in store.snapshots("a")] == [
        (10, "v1"),
        (20, "v1"),
        (30, "v0"),
    ]
    store.delete_snapshots("a")
    assert (store.snapshot("a", "v1"), store.snapshot("b", "v1").seq) == (None, 20)
    store.delete_snapshots()
    assert store.snapshot("b", "v1") is None


def test_an_import_shows_only_once_complete(store):
    rows = log("a", 1000)
    store.begin_import(new("a"))
    store.import_rows("a", rows[:500])
    with pytest.raises(Conflict):
        store.import_rows("a", rows[501:])
    store.import_rows("a", rows[500:-1])
    store.save_snapshot(Snapshot("a", 500, "v1", b""))
    assert (store.sessions(), list(store.rows("a")), store.snapshot("a", "v1")) == ([], [], None)
    assert store.find_command("a", "s1", "c1") is None
    assert isinstance(store.append([append_of(rows[-1])])[0], Conflict)
    store.finish_import("a", EFFECTS)
    assert store.append([append_of(rows[-1])]) == [None]
    assert (list(store.rows("a")), store.tokens("a")) == (rows, EFFECTS.tokens)
    assert store.find_command("a", "s1", "c1") == rows[0]


@pytest.mark.parametrize("how", ["abandoned", "interrupted"])
def test_an_unfinished_import_leaves_nothing(location, how):
    store = open_store(location)
    store.begin_import(new("a"))
    store.import_rows("a", log("a", 1000))
    store.save_snapshot(Snapshot("a", 1, "v1", b""))
    if how == "abandoned":
        store.abandon_import("a")
    else:
        store.close()
        wait_for_goodbyes(location)
        store = open_store(location)
    with closing(store):
        store.create(new("a"), log("a", 2))
        assert (list(store.rows("a")), store.snapshot("a", "v1")) == (log("a", 2), None)
        assert store.find_command("a", "s0", "c3") is None
        assert store.find_command("a", "s1", "c1").seq == 1


def test_importing_cannot_touch_a_finished_session(store):
    store.create(new("a"), log("a", 2))
    store.abandon_import("a")
    with pytest.raises(Refusal, match="not being imported"):
        store.import_rows("a", log("a", 3)[2:])
    with pytest.raises(Refusal, match="not being imported"):
        store.finish_import("a", EFFECTS)
    assert list(store.rows("a")) == log("a", 2)


def test_readers_and_backups_see_whole_commits_during_play(store, location, tmp_path):
    rows = log("a", 400)
    store.create(new("a"), rows[:2], EFFECTS)
    with closing(open_reader(location)) as reader, ThreadPoolExecutor(3) as threads:
        reads = []
        for start in range(2, 400, 2):
            store.append([append_of(*rows[start : start + 2])])
            if start % 10 == 0:
                reads.append(threads.submit(lambda: len(list(checked(reader.rows("a"))))))
            if start == 200:
                backup = threads.submit(reader.backup, tmp_path / "backup")
        assert {read.result() % 2 for read in reads} == {0}
        backup.result()
    restore(tmp_path / "backup", tmp_path / "restored")
    with closing(open_store(tmp_path / "restored")) as restored:
        head = restored.session("a").head
        assert (head >= 202, head % 2) == (True, 0)
        assert (list(restored.rows("a")), restored.tokens("a")) == (rows[:head], EFFECTS.tokens)
