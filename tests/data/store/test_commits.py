import asyncio
import sqlite3
import threading

import pytest

from tabletale.data.store import commits
from tabletale.data.store.commits import Committer
from tabletale.data.store.failures import Conflict, SessionExists, StoreFailure
from tabletale.data.store.records import Effects
from tests.data.store.logs import append_of, log, new


@pytest.fixture
async def committer(store):
    for session in "abc":
        store.create(new(session), [])
    committer = Committer(store)
    yield committer
    await committer.close()


def first_entry(session):
    return append_of(*log(session, 1))


def together(committer, *appends):
    return asyncio.gather(*map(committer.append, appends), return_exceptions=True)


async def test_what_arrives_during_a_commit_shares_the_next(store, committer, monkeypatch):
    batches, writing, may_finish = [], threading.Event(), threading.Event()
    append = store.append

    def slow_append(batch):
        batches.append([each.session for each in batch])
        writing.set()
        may_finish.wait()
        return append(batch)

    monkeypatch.setattr(store, "append", slow_append)
    heard = []
    for session in "abc":
        committer.submit(first_entry(session), lambda _, s=session: heard.append(store.session(s)))
        await asyncio.to_thread(writing.wait)
    assert heard == []
    may_finish.set()
    await committer.close()
    assert batches == [["a"], ["b", "c"]]
    assert [(info.id, info.head) for info in heard] == [("a", 1), ("b", 1), ("c", 1)]


@pytest.mark.parametrize(
    ("at_first", "seconds", "batch"), [(2, 60, "abc"), (2, 0, "ab"), (1, 60, "a")]
)
async def test_only_a_batch_of_several_is_held_for_more_and_only_so_long(
    store, committer, monkeypatch, at_first, seconds, batch
):
    batches, append = [], store.append
    monkeypatch.setattr(commits, "GATHER_SECONDS", seconds)
    monkeypatch.setattr(store, "append", lambda each: batches.append(each) or append(each))
    for session in "abc"[:at_first]:
        committer.submit(first_entry(session), lambda _: None)
    await asyncio.sleep(0)
    await committer.append(first_entry("c"))
    assert "".join(each.session for each in batches[0]) == batch


async def test_a_conflict_or_a_malformed_row_harms_no_other_session(store, committer):
    malformed = append_of(log("b", 1)[0]._replace(command_id="\ud800"))
    a, b, c = await together(committer, append_of(log("a", 2)[1]), malformed, first_entry("c"))
    assert (type(a), type(b), c) == (Conflict, StoreFailure, None)
    assert [store.session(session).head for session in "abc"] == [0, 0, 1]


async def test_a_listener_that_fails_or_leaves_harms_no_other(store, committer, caplog):
    committer.submit(first_entry("a"), lambda _: 1 / 0)
    leaving = asyncio.create_task(committer.append(first_entry("b")))
    asyncio.get_running_loop().call_soon(leaving.cancel)
    await committer.append(first_entry("c"))
    await committer.close()  # The append that was left may be in a later commit.
    assert leaving.cancelled()
    assert [store.session(session).head for session in "abc"] == [1, 1, 1]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


async def test_jobs_give_their_result_or_their_error(committer):
    assert await committer.run(lambda _: threading.current_thread().name) == "tabletale-writer"
    with pytest.raises(SessionExists):
        await committer.run(lambda store: store.create(new("a"), []))
    await committer.append(first_entry("a"))


async def test_nothing_is_taken_after_closing(committer):
    await committer.close()
    for late in (committer.append(first_entry("a")), committer.run(lambda _: None)):
        with pytest.raises(StoreFailure, match="stopping"):
            await late


async def test_a_full_database_refuses_clearly_and_recovers(store, committer):
    big = append_of(*log("a", 1, size=50_000), effects=Effects({"s1": "token"}))
    await committer.run(lambda store: store._db.execute("PRAGMA max_page_count = 1").fetchall())
    failures = await together(committer, big, first_entry("b"))
    assert [(each.code, each.outcome_unknown) for each in failures] == [("store_full", False)] * 2
    assert (store.session("a").head, store.session("b").head, store.tokens("a")) == (0, 0, {})
    await committer.run(lambda store: store._db.execute("PRAGMA max_page_count = 999").fetchall())
    assert await together(committer, big, first_entry("b")) == [None, None]
    assert (list(store.rows("a")), store.tokens("a")) == (list(big.rows), {"s1": "token"})


class LostCommit:
    """A connection whose COMMIT reports an I/O error, whether or not it reached the disk."""

    def __init__(self, db, lands):
        self.db, self.lands, self.rollback = db, lands, db.rollback

    def execute(self, sql, *values):
        if sql != "COMMIT":
            return self.db.execute(sql, *values)
        if self.lands:
            self.db.execute(sql)
        raise sqlite3.OperationalError("disk I/O error")


@pytest.mark.parametrize("lands", [True, False])
async def test_an_unknown_outcome_is_settled_from_the_log(store, committer, monkeypatch, lands):
    with monkeypatch.context() as patch:
        patch.setattr(store, "_db", LostCommit(store._db, lands))
        (failure,) = await together(committer, first_entry("a"))
    assert failure.outcome_unknown
    head = store.session("a").head
    assert head == lands
    await committer.append(append_of(*log("a", 2)[head:]))
    assert list(store.rows("a")) == log("a", 2)
