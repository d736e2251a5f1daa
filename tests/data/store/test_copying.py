from contextlib import closing

import pytest

from tabletale.data.store.copying import compare_stores, copy_store
from tabletale.data.store.location import open_store
from tabletale.data.store.records import INVITE, Effects, Snapshot
from tabletale.domain.kernel.refusal import Refusal
from tests.data.store.logs import append_of, log, new
from tests.server.cluster.postgres import sql


def contents(store):
    sessions = [
        (
            info,
            list(store.rows(info.id)),
            list(store.tokens(info.id).items()),
            store.joins(info.id),
            list(store.snapshots(info.id)),
        )
        for info in store.sessions()
    ]
    return sessions, {digest: store.pack(digest) for digest in store.packs()}


@pytest.fixture
def source(store):
    for id in "abc":
        rows = log(id, 1100, size=600)
        effects = Effects({"s1": f"gm {id}", INVITE: "come"}, {"secret": "s1"}, {id: b"\x00pack"})
        store.create(new(id), rows[:-1], effects)
        store.save_snapshot(Snapshot(id, 256, "v1", b"state"))
    store.append([append_of(log("a", 1100, size=600)[-1])])
    return store


@pytest.fixture
def target(postgres_url):
    with closing(open_store(postgres_url)) as target:
        yield target


def test_everything_goes_there_and_back(source, target, tmp_path):
    copy_store(source, target)
    with closing(open_store(tmp_path / "back.db")) as back:
        copy_store(target, back)
        assert contents(source) == contents(target) == contents(back)
        assert back.find_command("a", "s1", "c1").seq == 1


def test_an_interrupted_copy_shows_whole_sessions_and_is_finished_by_the_next(source, target):
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copy_store(source, target, interrupt)
    assert [info.head for info in target.sessions()] == [1099]
    copy_store(source, target)
    assert contents(source) == contents(target)


def test_another_version_of_a_session_stops_the_copy_before_it_begins(source, target):
    target.create(new("a"), log("a", 2))
    before = contents(target)
    with pytest.raises(Refusal, match="another version of session a"):
        copy_store(source, target)
    assert contents(target) == before


def test_reading_back_finds_a_changed_entry(source, target, postgres_url):
    copy_store(source, target)
    compare_stores(source, target)
    sql(postgres_url, "UPDATE tabletale.entries SET body = '' WHERE session = 'b' AND seq = 700")
    with pytest.raises(Refusal, match="Entry 700 of session b"):
        compare_stores(source, target)
