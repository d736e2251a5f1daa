"""What only the shared store does: many writers, leases, and a database that goes away."""

import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import msgspec
import psycopg
import pytest

from tabletale.data.store.failures import Conflict, NoImport, SessionExists, StoreFailure
from tabletale.data.store.location import describe, open_reader, open_store, shared_address
from tabletale.data.store.postgres import schema, writer
from tabletale.data.store.postgres.leases import Leases
from tabletale.data.store.postgres.pool import Pool
from tabletale.data.store.records import Append, Effects, Lease
from tabletale.domain.kernel.refusal import Refusal
from tests.data.store.logs import append_of, log, new
from tests.server.cluster.postgres import PASSWORD, sql, wait_until

ANA, BEN = (Lease(name, f"http://{name}", "http://table") for name in ("ana", "ben"))
ROWS = log("a", 3)


@pytest.fixture
def location(postgres_url):
    return postgres_url


@pytest.fixture
def leases(store, location):
    store.create(new("a"), ROWS[:1])
    with closing(Leases(shared_address(location))) as leases:
        leases.take(ANA, 600)
        leases.take(BEN, 600)
        yield leases


def expire(location, lease):
    sql(location, "UPDATE tabletale.leases SET expires = now() WHERE id = %s", lease.id)


def stores(store, epoch, seq=2):
    return store.append([Append("a", seq - 1, [ROWS[seq - 1]], epoch=epoch)]) == [None]


def at_once(times, work):
    start = Barrier(times)
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(lambda n: (start.wait(), work(n))[1], range(times)))


def test_servers_that_start_at_once_migrate_once(location):
    at_once(6, lambda _: open_store(location).close())
    assert sql(location, "SELECT version FROM tabletale.store") == [(len(schema.MIGRATIONS),)]


def make_older(location, version):
    """A store of that version, which holds session "a"."""
    for migration in schema.MIGRATIONS[:version]:
        sql(location, migration)
    sql(location, f"UPDATE tabletale.store SET version = {version}")
    with psycopg.connect(location) as db:
        db.execute(
            "INSERT INTO tabletale.sessions (id, title, ruleset, created, played, head_hash)"
            " VALUES ('a', 'Old', 'swill', 1000, 1000, '')"
        )
        writer._append(db, Append("a", 0, ROWS))


def test_an_older_store_is_upgraded_by_a_writer_and_not_by_a_reader(location):
    make_older(location, 1)
    with pytest.raises(Refusal, match="older Tabletale"):
        open_reader(location)
    open_store(location).close()
    with closing(open_reader(location)) as reader:
        assert list(reader.rows("a")) == ROWS


def test_a_store_from_before_attachments_is_backed_up_as_it_is_and_then_takes_them(location, path):
    make_older(location, 2)
    with closing(open_reader(location)) as reader:
        reader.backup(path)
        assert sql(location, "SELECT version FROM tabletale.store") == [(2,)]
        with closing(open_store(location)) as store:
            store.append([append_of(log("a", 4)[3], effects=Effects(attachments={"d": b"body"}))])
        assert reader.attachment("a", "d") == b"body"
    with closing(open_reader(path)) as backup:
        assert list(backup.rows("a")) == ROWS


def test_a_reader_makes_no_tables_and_nobody_opens_newer_ones(location):
    with pytest.raises(Refusal, match="no Tabletale tables"):
        open_reader(location)
    open_store(location).close()
    sql(location, "UPDATE tabletale.store SET version = 99")
    for opening in (open_store, open_reader):
        with pytest.raises(Refusal, match="newer Tabletale"):
            opening(location)


def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    with pytest.raises(Refusal, match="LATIN1"):
        open_store(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))


@pytest.mark.parametrize(("asked", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_a_commit_always_waits_for_the_disk(location, asked, used):
    address = shared_address(f"{location}?options=-csynchronous_commit%3D{asked}")
    with closing(Pool(address, primary=True)) as pool:
        assert pool.select("SHOW synchronous_commit") == [(used,)]


@pytest.mark.parametrize("form", ["gm:hunter2@{}/postgres", "gm@{}/postgres?password=hunter2"])
def test_a_wrong_password_is_not_repeated(postgres, location, form):
    with pytest.raises(Refusal, match="password authentication failed") as refusal:
        open_store("postgres://" + form.format(f"127.0.0.1:{postgres.port}"))
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://gm:x@hunter2@host/table", "write @ as %40"),
        ("postgresql://gm:hunter2/x@host/table", "/ as %2F"),
        ("postgresql://gm:hunter2%zz@host/table", "% as %25"),
        ("postgresql://gm@host/table?password=x&hunter2", "not of the form"),
        ("postgresql://host:5432?password=x@hunter2", "not of the form"),
        ("postgresql://gm:hunter2", "not of the form"),
        ("postgresql+psycopg://gm:hunter2@host/table", "postgresql:// URL"),
        ("dbname=table password=hunter2", "postgresql:// URL"),
    ],
)
def test_a_malformed_address_is_explained_without_its_password(url, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        describe(url)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_an_address_is_shown_without_its_password(postgres, location):
    assert describe(f"{location}?sslpassword=x") == location.replace(f":{PASSWORD}", "")


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "tabletale.data.store.postgres.address")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Refusal, match=r"pip install '\.\[postgres\]'"):
        open_store("postgresql:///table")


def test_an_import_is_safe_from_other_writers_while_its_own_lives(store, location):
    store.begin_import(new("a"))
    with closing(open_store(location)) as other:
        other.abandon_import("a")
        with pytest.raises(SessionExists):
            other.begin_import(new("a"))
        with pytest.raises(NoImport):
            other.import_rows("a", ROWS)
    store.import_rows("a", ROWS)
    store.finish_import("a")
    assert list(store.rows("a")) == ROWS


def test_of_many_claimants_one_wins(leases):
    rivals = [Lease(f"rival {n}", "", "") for n in range(6)]
    for rival in rivals:
        leases.take(rival, 600)
    (ownership,) = set(at_once(6, lambda n: leases.claim("a", rivals[n])))
    assert (ownership.owner in rivals, ownership.epoch) == (True, 1)
    assert leases.claim("missing\x00", ANA) is None


def test_only_the_present_epoch_writes(store, leases):
    first, second = leases.claim("a", ANA).epoch, leases.claim("a", ANA).epoch
    assert [stores(store, epoch) for epoch in (0, first, second)] == [False, False, True]
    leases.release("a", first)
    assert leases.claim("a", BEN).owner == ANA
    leases.release("a", second)
    assert not stores(store, second, seq=3)
    assert leases.claim("a", BEN).owner == BEN


@pytest.mark.parametrize("how", ["runs out", "is given up"])
def test_a_lease_that_is_over_writes_renews_and_claims_nothing(store, leases, location, how):
    old = leases.claim("a", ANA).epoch
    assert leases.renew(ANA, 600) == {"ana", "ben"}
    expire(location, ANA) if how == "runs out" else leases.give_up(ANA)
    assert leases.renew(ANA, 600) == {"ben"}
    assert leases.claim("a", ANA).owner is None
    assert not stores(store, old)
    new_epoch = leases.claim("a", BEN).epoch
    (outcome,) = store.append([Append("a", 1, [], Effects({"s1": "stolen"}), old)])
    assert (type(outcome), store.tokens("a")) == (Conflict, {})
    assert stores(store, new_epoch)


def test_a_store_outlives_its_database(store, postgres):
    store.create(new("a"), ROWS[:1])
    postgres.crash()
    with pytest.raises(StoreFailure):
        store.session("a")
    with pytest.raises(StoreFailure):
        store.append([append_of(ROWS[1])])
    with pytest.raises(StoreFailure) as failure:
        store.append([append_of(ROWS[1])])
    assert not failure.value.outcome_unknown
    assert "127.0.0.1" not in failure.value.message
    postgres.start()
    assert store.append([append_of(ROWS[1])]) == [None]
    assert list(store.rows("a")) == ROWS[:2]


def test_a_dead_import_gives_way_to_the_next(store, location):
    with closing(open_store(location)) as other:
        other.begin_import(new("a"))
        other.import_rows("a", ROWS)
    wait_until(lambda: not sql(location, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
    store.begin_import(new("a"))
    store.import_rows("a", ROWS[:1])
    store.finish_import("a")
    assert list(store.rows("a")) == ROWS[:1]


def test_an_upgrade_learns_which_packs_each_session_cites(location):
    make_older(location, 2)
    cited, other = "a" * 64, "b" * 64
    sql(location, f"INSERT INTO tabletale.packs VALUES ('{cited}', ''), ('{other}', '')")
    body = msgspec.msgpack.encode([b"\\", "c" * 64, cited, cited])
    sql(location, f"UPDATE tabletale.entries SET body = '\\x{body.hex()}' WHERE seq > 1")
    open_store(location).close()
    assert sql(location, "SELECT * FROM tabletale.citations") == [("a", cited)]
