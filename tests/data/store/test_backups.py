"""Automatic backups as files: making, checking and pruning them."""

import gzip
import os
import random
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from tabletale.data.attachments import attachment_digest
from tabletale.data.store.backups.checking import find_damage, is_good
from tabletale.data.store.backups.folder import Backup
from tabletale.data.store.backups.making import back_up
from tabletale.data.store.backups.pruning import kept
from tabletale.data.store.location import backup_folder, open_reader, open_store, restore
from tabletale.data.store.records import Effects
from tabletale.data.store.sqlite.files import SCHEMA_VERSION, beside, schema_version
from tabletale.domain.kernel.checkpoint import HOOK
from tabletale.domain.kernel.refusal import Refusal
from tests.data.store.logs import append_of, log, new
from tests.data.store.test_postgres import ROWS, make_older

PICTURE = b"a picture" * 999
DIGEST = attachment_digest(PICTURE)
FRIDAY = datetime(2026, 1, 2, 19)


@pytest.fixture
def folder(store, path):
    store.create(
        new("a"), log("a", 20), Effects(packs={DIGEST: PICTURE}, attachments={DIGEST: PICTURE})
    )
    return backup_folder(path)


@pytest.fixture
def old(path):
    path.write_bytes(gzip.decompress(Path(__file__).with_name("schema_1.db.gz").read_bytes()))
    return path


def leave_free(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))


def after(times, backups=()):
    """What is left once a backup was made at each of these times."""
    for made in times:
        number = backups[0].number + 1 if backups else 1
        backups = [Backup(Path(str(number)), number, made, 0, False), *backups]
        backups = sorted(kept(backups), key=lambda backup: -backup.number)
    return backups


def fridays(weeks):
    return [FRIDAY + timedelta(weeks=w, minutes=15 * n) for w in range(weeks) for n in range(16)]


def test_a_weekly_game_keeps_its_last_five_evenings_and_older_months():
    left = after(times := fridays(50))
    assert {backup.made for backup in left} > {*times[-3:], *times[:-80:-16]}
    assert len({backup.made.month for backup in left}) == 3
    assert len(left) <= 11


def test_restarts_in_one_evening_push_out_no_recent_evening():
    before = after(times := fridays(20))
    left = after([times[-1] + timedelta(seconds=n) for n in range(300)], before)
    assert {backup.made for backup in left} > set(times[-17:-80:-16])


@pytest.mark.parametrize("clock", ["set back", "set forward", "different each time"])
def test_a_wrong_clock_neither_drops_the_newest_nor_pushes_out_all_the_rest(clock):
    years = random.Random(0).choices(range(1990, 2090), k=40)
    years = {"set back": [2001] * 40, "set forward": [2099] * 40}.get(clock, years)
    before = after(fridays(20))
    left = after([FRIDAY.replace(year=year) for year in years], before)
    assert left[0].number == before[0].number + 40
    assert set(left) & set(before)
    assert len(left) <= 12


def test_only_our_own_files_are_pruned_and_a_killed_copy_is_cleared(store, folder):
    first = back_up(store, folder)
    played_in = back_up(store, folder)
    open_store(played_in).close()
    theirs = [first.with_name(name) for name in ("mine.db", f"{played_in.stem} (1).db")]
    litter = folder.path / "unfinished.partial" / "copy"
    litter.parent.mkdir()
    for file in (*theirs, litter):
        shutil.copy(first, file)
    for _ in range(5):
        last = back_up(store, folder)
    assert [backup.number for backup in folder.backups()] == [7, 6, 5, 2, 1]
    assert all(file.exists() for file in theirs)
    assert not litter.parent.exists()
    with closing(open_reader(last)) as backup:
        assert backup.attachment("a", DIGEST) == PICTURE
    if os.name == "posix":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (last, last.parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entries WHERE seq = 7",
        "UPDATE entries SET body = 'other' WHERE seq = 20",
        "UPDATE pieces SET body = 'other'",
        "DELETE FROM attachments",
        "UPDATE packs SET body = 'other'",
        "DELETE FROM packs",
        "DELETE FROM entries",
    ],
)
def test_a_damaged_source_pushes_out_no_good_backup_and_the_rest_is_still_saved(
    store, folder, sql, damage
):
    good = [back_up(store, folder) for _ in range(3)]
    sql(damage)
    store.create(new("b"), log("b", 3))
    for _ in range(4):
        with pytest.raises(Refusal, match=r"damaged|lost"):
            back_up(store, folder)
    assert [backup.path for backup in folder.backups() if is_good(backup)] == good[::-1]
    assert len(folder.backups()) == 5
    with closing(open_reader(folder.backups()[0].path)) as copy:
        assert list(copy.rows("b")) == log("b", 3)


def test_a_backup_leaves_room_for_the_game(store, folder, monkeypatch):
    leave_free(monkeypatch, 20_001_000)
    with pytest.raises(Refusal, match=r"no room for a backup in .* must leave 20 MB for the game"):
        back_up(store, folder)
    assert not list(folder.path.iterdir())
    assert store.append([append_of(log("a", 21)[-1])]) == [None]


def test_two_databases_of_one_name_share_no_folder(store, folder, tmp_path):
    before = back_up(store, folder)
    other = backup_folder(tmp_path / "elsewhere" / folder.database.name)
    (tmp_path / "synced").mkdir()
    for each in (folder, other, folder):
        each.move_into(tmp_path / "synced")
    moved = back_up(store, folder)
    assert moved.parent == tmp_path / "synced" / "table.db-backups" != other.path
    assert [backup.path for backup in folder.backups()] == [moved, before]


@pytest.mark.parametrize("is_copy", [True, False])
def test_only_a_database_that_has_moved_keeps_its_folder(store, folder, tmp_path, is_copy):
    for name in "synced", "elsewhere":
        (tmp_path / name).mkdir()
    folder.move_into(tmp_path / "synced")
    first = back_up(store, folder)
    other = backup_folder(tmp_path / "elsewhere" / folder.database.name)
    store.backup(other.database)
    shutil.copytree(folder.home, other.home)
    store.close()
    if not is_copy:
        folder.database.unlink()
    with closing(open_store(other.database)) as theirs:
        folders = {back_up(theirs, other).parent for _ in range(2)}
    assert folders == {first.parent.with_name("table.db-backups-2") if is_copy else first.parent}


def test_the_copy_before_an_upgrade_has_the_old_tables_and_is_made_once(old):
    for _ in range(2):
        open_store(old).close()
    (backup,) = backup_folder(old).backups()
    assert (schema_version(backup.path), schema_version(old)) == (1, SCHEMA_VERSION)
    with closing(open_reader(backup.path)) as reader:
        assert list(reader.rows("a")) == log("a", 1100)


def test_with_no_room_for_that_copy_the_upgrade_says_so_and_goes_on(old, monkeypatch, caplog):
    leave_free(monkeypatch, 10_000_000)
    with closing(open_store(old)) as store:
        assert list(store.rows("a")) == log("a", 1100)
    assert "without a backup. There is no room" in caplog.text


def test_a_damaged_file_is_not_upgraded(old):
    with closing(sqlite3.connect(old)) as db:
        ((size,),) = db.execute("PRAGMA page_size")
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'tokens'")
    with old.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with pytest.raises(Refusal, match=r"table.db is damaged"):
        open_store(old)
    assert schema_version(old) == 1


def test_postgres_is_copied_to_a_file_before_an_upgrade(postgres_url):
    make_older(postgres_url, 2)
    for _ in range(2):
        open_store(postgres_url).close()
    (backup,) = backup_folder(postgres_url).backups()
    with closing(open_reader(backup.path)) as reader:
        assert list(reader.rows("a")) == ROWS


def test_a_replaced_database_keeps_the_entries_in_its_wal(store, folder, path):
    backup, crashed = back_up(store, folder), path.with_name("crashed.db")
    store.append([append_of(log("a", 21)[-1])])
    shutil.copy(path, crashed)
    shutil.copy(beside(path, "wal"), beside(crashed, "wal"))
    aside = restore(backup, crashed, replace=True)
    for file, head in (crashed, 20), (aside, 21):
        with closing(open_reader(file)) as reader:
            assert reader.session("a").head == head
    with pytest.raises(Refusal, match="Another Tabletale process"):
        restore(backup, path, replace=True)


def test_a_purge_at_any_moment_of_the_check_is_not_taken_for_damage(store, path, monkeypatch):
    def pause():
        if next(pauses) == 0:
            store.set_status("b", "active", "purged", 0)
            while store.sweep():
                pass

    monkeypatch.setattr(HOOK, "pause", pause)
    parts = {attachment_digest(body): body for body in (b"one", b"two")}
    for moment in range(1, 20):
        store.create(new("b"), log("b", 2), Effects(packs=parts, attachments=parts))
        pauses = count(moment, -1)
        assert find_damage(path) is None
        if store.session("b"):
            break
    assert 5 < moment < 19
