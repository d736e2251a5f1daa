"""The database as a file."""

import os
import sqlite3
import stat
from contextlib import closing

import pytest

from tabletale.data.chain import BrokenChain, checked
from tabletale.data.store import location as locations
from tabletale.data.store.failures import StoreFailure, StoreLocked
from tabletale.data.store.host_file import Host, announce_host, find_host
from tabletale.data.store.location import open_reader, open_store, restore
from tabletale.data.store.sqlite.files import SCHEMA_VERSION, beside
from tabletale.data.store.sqlite.schema import migrations
from tabletale.domain.kernel.refusal import Refusal
from tests.data.store.logs import append_of, log, new

HOST = Host("ws://127.0.0.1:8765", "token")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def make(path):
    with closing(open_store(path)) as store:
        store.create(new("a"), log("a", 300, size=200))


def make_newer(path):
    make(path)
    run_sql(path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def restore_elsewhere(path):
    restore(path, path.with_name("restored.db"))


@pytest.mark.parametrize("use", [open_store, open_reader, restore_elsewhere])
@pytest.mark.parametrize(
    ("prepare", "sentence"),
    [
        (lambda path: path.write_text("Dear diary\n" * 99), "not a Tabletale database"),
        (lambda path: path.write_text("x"), "not a Tabletale database"),
        (lambda path: run_sql(path, "CREATE TABLE t (x)"), "not a Tabletale database"),
        (lambda path: run_sql(path, "PRAGMA journal_mode=WAL"), "not a Tabletale database"),
        (lambda path: path.mkdir(), "is a folder"),
    ],
    ids=["text", "one byte", "another database", "another WAL database", "folder"],
)
def test_what_is_not_ours_is_refused_and_left_untouched(path, use, prepare, sentence):
    prepare(path)
    before = contents(path.parent)
    with pytest.raises(Refusal, match=sentence):
        use(path)
    assert contents(path.parent) == before


@pytest.mark.parametrize("use", [open_store, open_reader, restore_elsewhere])
def test_a_newer_database_is_refused_unchanged(path, use):
    make_newer(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match="newer Tabletale"):
        use(path)
    assert path.read_bytes() == before


def test_a_missing_path_is_refused_and_not_made(tmp_path):
    with pytest.raises(Refusal, match="no database at"):
        open_reader(tmp_path / "typo.db")
    with pytest.raises(Refusal, match="no folder"):
        open_store(tmp_path / "typo" / "table.db")
    assert contents(tmp_path) == {}


def test_an_address_is_refused_without_repeating_its_password():
    with pytest.raises(Refusal, match="mysql://") as refusal:
        open_store("mysql://gm:hunter2@127.0.0.1/table")
    assert "hunter2" not in str(refusal.value)


def test_the_default_database_gets_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(locations, "user_data_path", lambda *_, **__: tmp_path / "a" / "b")
    make(None)
    assert (tmp_path / "a" / "b" / "tabletale.db").exists()


def test_a_name_is_never_read_as_a_uri(tmp_path):
    path = tmp_path / "Friday #2 é 100%25.db"
    make(path)
    with closing(open_reader(path)) as reader:
        assert reader.session("a").head == 300
    assert path.stat().st_size > 0


def test_the_writer_is_durable_and_at_the_current_version(store):
    def pragma(name):
        return store._db.execute(f"PRAGMA {name}").fetchone()[0]

    assert (pragma("journal_mode"), pragma("synchronous")) == ("wal", 2)
    assert pragma("user_version") == SCHEMA_VERSION == len(migrations._migrations)


def test_only_a_writer_upgrades(path):
    run_sql(path, f"PRAGMA application_id = {int.from_bytes(b'Tale')}")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="older Tabletale"):
        open_reader(path)
    assert path.read_bytes() == before
    make(path)
    open_reader(path).close()


def test_a_stopped_store_is_all_in_its_one_file(path):
    with closing(open_store(path)) as store:
        store.create(new("a"), log("a", 3))
        assert store.session("a").head == 3
    assert not beside(path, "wal").exists()


def test_a_second_writer_is_refused_until_the_first_closes(path):
    with closing(open_store(path)), announce_host(path, HOST):
        with pytest.raises(StoreLocked):
            open_store(path)
        assert find_host(path) == HOST
    assert find_host(path) is None
    open_store(path).close()


@posix
def test_a_link_to_the_database_shares_its_lock(store, path):
    path.with_name("link.db").symlink_to(path)
    with pytest.raises(StoreLocked):
        open_store(path.with_name("link.db"))


def test_a_dead_servers_note_is_not_taken_for_the_next_writers(path):
    beside(path, "host").write_text('{"address": "ws://127.0.0.1:1", "token": "old"}')
    assert find_host(path) is None
    with closing(open_store(path)):
        assert find_host(path) is None


@posix
def test_only_the_owner_can_read_any_file(path):
    path.touch(mode=0o644)
    with closing(open_store(path)) as store, announce_host(path, HOST):
        store.backup(path.with_name("backup"))
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()}
    names = [f"table.db{suffix}" for suffix in ("", "-wal", "-shm", "-lock", "-host")]
    assert modes == dict.fromkeys([*names, "backup"], 0o600)


def test_backup_and_restore_overwrite_nothing(store, path):
    backup, taken = path.with_name("backup"), path.with_name("taken")
    taken.write_text("precious")
    beside(path.with_name("crashed"), "wal").write_text("moves")
    store.backup(backup)
    for target in (taken, path, path.with_name("crashed")):
        with pytest.raises(Refusal, match="exists"):
            store.backup(target)
        with pytest.raises(Refusal, match="exists"):
            restore(backup, target)
    assert taken.read_text() == "precious"


@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
def test_a_damaged_file_gets_a_sentence_and_is_not_restored(path, damage):
    make(path)
    whole = path.read_bytes()
    path.write_bytes(whole[:-20480] + (b"" if damage == "cut short" else b"\xff" * 20480))
    with pytest.raises(Refusal, match="damaged"), closing(open_reader(path)) as reader:
        list(reader.rows("a"))
    with pytest.raises(Refusal, match="damaged"):
        restore_elsewhere(path)
    assert not path.with_name("restored.db").exists()


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE entries SET body = replace(body, 'entry', 'Entry')",
        "UPDATE entries SET hash = 'x'",
        "DELETE FROM entries",
    ],
)
def test_an_edited_entry_is_named(path, edit):
    make(path)
    run_sql(path, f"{edit} WHERE seq = 270")
    with closing(open_reader(path)) as reader, pytest.raises(BrokenChain, match="Entry 270 "):
        list(checked(reader.rows("a")))


def test_a_closed_store_says_so(store):
    store.close()
    with pytest.raises(StoreFailure, match="closed"):
        store.sessions()
    with pytest.raises(StoreFailure, match="closed"):
        store.delete_snapshots()


def steps_to_read(store, session):
    """How many instructions SQLite runs for one of each kind of read."""
    steps = []
    with store._reading() as db:
        db.set_progress_handler(lambda: steps.append(1), 1)
    last = next(store.rows(session, backward=True))
    next(store.rows(session, 700))
    assert store.find_command(session, last.seat, last.command_id) == last
    db.set_progress_handler(None, 0)
    return len(steps)


def test_reads_cost_no_more_in_a_longer_log(store):
    store.create(new("short"), log("short", 2000))
    store.create(new("long"), log("long", 20_000))
    assert steps_to_read(store, "long") < 1.1 * steps_to_read(store, "short")


def test_entries_that_follow_an_abandoned_import_are_found(store):
    rows = log("a", 20)
    store.create(new("a"), rows[:10])
    store.begin_import(new("b"))
    store.import_rows("b", log("b", 1029))
    store.abandon_import("b")
    assert store._db.execute("SELECT count(*) FROM entries").fetchone() == (10,)
    store.append([append_of(*rows[10:])])
    store.create(new("b"), log("b", 3))
    assert list(store.rows("a")) == rows
    assert list(store.rows("b")) == log("b", 3)


def test_a_write_protected_database_is_read_and_nothing_is_left_beside_it(path, monkeypatch):
    make(path)
    before = contents(path.parent)
    # Permissions do not bind root, whom CI often runs as.
    monkeypatch.setattr(os, "access", lambda file, mode: (file, mode) != (path, os.W_OK))
    with closing(open_reader(path)) as reader:
        assert reader.session("a").head == 300
    with pytest.raises(Refusal, match="permission to write"):
        open_store(path)
    assert contents(path.parent) == before
