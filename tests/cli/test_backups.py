"""A damaged database names its newest good backup, and a command that does restore it."""

import json
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tabletale.cli.main import run
from tabletale.data.store.backups.making import back_up
from tabletale.data.store.location import backup_folder, open_reader, open_store
from tabletale.data.store.records import INVITE, SPECTATOR, Effects
from tabletale.domain.kernel.refusal import Refusal
from tests.data.store.logs import append_of, log, new


@pytest.fixture
def db(tmp_path):
    """Its second backup is the newest good one, since the disk has spoiled the third."""
    db = tmp_path / "Ana's $game #1 100%25?.db".replace("?", "" if sys.platform == "win32" else "?")
    rows = log("a", 300, size=200)
    with closing(open_store(db)) as store:
        store.create(new("a"), rows[:100], Effects({"s1": "gm", INVITE: "in", SPECTATOR: "watch"}))
        back_up(store, backup_folder(db))
        store.append([append_of(*rows[100:200])])
        back_up(store, backup_folder(db))
        store.append([append_of(*rows[200:])])
        spoiled = back_up(store, backup_folder(db))
    spoiled.write_bytes(spoiled.read_bytes().replace(b"entry 250", b"entry 520"))
    return db


def overwrite(db, start, size):
    whole = db.read_bytes()
    db.write_bytes(whole[:start] + b"\xff" * size + whole[start + size :])


def lose_an_entry(db):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.execute("DELETE FROM entries WHERE seq = 7")


def head(db):
    with closing(open_reader(db)) as reader:
        return reader.session("a").head


DAMAGE = {
    "header": lambda db: overwrite(db, 0, 100),
    "truncated": lambda db: db.write_bytes(db.read_bytes()[:60_000]),
    "zero bytes": lambda db: db.write_bytes(b""),
    "bad pages": lambda db: overwrite(db, 61_440, 8192),
    "missing entry": lose_an_entry,
    "vanished": lambda db: db.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_each_kind_of_damage_gets_the_command_that_mends_it(db, damage, capsys):
    DAMAGE[damage](db)
    damaged = [db.read_bytes()] if db.exists() else []
    assert run(["verify", "a", "--db", str(db)]) == 1
    *said, command = capsys.readouterr().err.splitlines()
    assert "The newest good backup is backup-0002-" in said[-1]
    assert run(shlex.split(command)[1:]) == 0
    assert head(db) == 200
    assert [aside.read_bytes() for aside in db.parent.glob("*-replaced-*.db")] == damaged


def test_a_server_makes_no_empty_database_for_a_lost_one_and_its_command_can_be_pasted(db):
    db.unlink()
    serve = [sys.executable, "-m", "tabletale", "serve", "--json", "--port", "0", "--db", db]
    refused = subprocess.run(serve, capture_output=True, text=True, timeout=60, check=False)
    assert (refused.returncode, db.exists()) == (1, False)
    command = refused.stderr.splitlines()[-1]
    assert " -m tabletale restore " in command
    subprocess.run(command, shell=True, check=True, capture_output=True)
    assert head(db) == 200


def test_a_lost_database_is_not_made_anew_while_its_backups_are_unplugged(tmp_path, capsys):
    (stick := tmp_path / "stick").mkdir()
    backup_folder(db := tmp_path / "game.db").move_into(stick)
    stick.rename(tmp_path / "unplugged")
    assert run(["new", "--db", str(db)]) == 1
    assert f"There is no good backup in {stick}" in capsys.readouterr().err
    assert not db.exists()


def test_later_play_in_other_sessions_is_not_given_up_for_a_damaged_one(db, capsys):
    with closing(open_store(db)) as store:
        store.create(new("b"), log("b", 3))
    lose_an_entry(db)
    assert run(["verify", "a", "--db", str(db)]) == 1
    command = capsys.readouterr().err.splitlines()[-1]
    assert ("backup-0002" in command, "--replace" in command) == (True, False)


def test_a_bad_backup_replaces_nothing(db, capsys):
    before, backup = db.read_bytes(), backup_folder(db).backups()[1].path
    overwrite(backup, 20_480, 8192)
    assert run(["restore", str(backup), "--db", str(db), "--replace"]) == 1
    assert f"{backup} is damaged" in capsys.readouterr().err
    assert db.read_bytes() == before


def test_they_are_listed_moved_and_switched_off(db, capsys, tmp_path):
    def backups(*options):
        assert run(["backups", "--db", str(db), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    assert run(["backups", "--db", str(db), "--folder", str(tmp_path / "synced")]) == 1
    (tmp_path / "synced").mkdir()
    newest, *earlier = backups("--folder", str(tmp_path / "synced"))["backups"]
    assert (len(earlier), head(newest["file"]), "synced" in newest["file"]) == (3, 300, True)
    assert not backups("--off")["on"]
    assert backups("--on")["folder"] == str(tmp_path / "synced" / f"{db.name}-backups")
    assert backups("--folder", str(tmp_path))["folder"] == f"{db}-backups"


def test_a_backup_from_before_the_damaged_session_began_is_not_named(db, capsys):
    with closing(open_store(db)) as store:
        store.create(new("b"), log("b", 9))
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.execute("DELETE FROM entries WHERE session = 'b' AND seq = 7")
    assert run(["verify", "b", "--db", str(db)]) == 1
    said = capsys.readouterr().err
    assert ("No good backup has that session" in said, " restore " in said) == (True, False)


def test_an_old_backup_is_not_called_the_newest_while_the_others_are_unplugged(db, capsys):
    (stick := db.parent / "stick").mkdir()
    backup_folder(db).move_into(stick)
    with closing(open_store(db)) as store:
        back_up(store, backup_folder(db))
    stick.rename(db.parent / "unplugged")
    db.write_bytes(b"")
    assert run(["sessions", "--db", str(db)]) == 1
    assert f"Newer backups may be in {backup_folder(db).path}" in capsys.readouterr().err


def test_the_later_play_that_a_damaged_backup_saved_is_not_forgotten(db, capsys):
    lose_an_entry(db)
    with closing(open_store(db)) as store:
        store.create(new("b"), log("b", 3))
        with pytest.raises(Refusal, match="damaged"):
            back_up(store, backup_folder(db))
    db.unlink()
    assert run(["sessions", "--db", str(db)]) == 1
    assert backup_folder(db).backups()[0].path.name in capsys.readouterr().err


def test_going_back_to_a_backup_with_an_altered_entry_says_so(db, capsys):
    spoiled = backup_folder(db).backups()[0].path
    assert run(["restore", str(spoiled), "--db", str(db), "--replace"]) == 0
    assert "Entry 250 does not match its hash" in capsys.readouterr().err


def test_on_a_new_laptop_the_folder_leads_to_its_newest_backup(db, tmp_path, capsys):
    fresh = tmp_path / "fresh.db"
    backup_folder(db).backups()[0].path.unlink()
    assert run(["restore", str(tmp_path), "--db", str(fresh)]) == 1
    line = shlex.split(capsys.readouterr().err.splitlines()[-1])
    assert run(line[line.index("restore") :]) == 0
    assert head(fresh) == 200
    assert "backups --folder FOLDER" in capsys.readouterr().out


def test_a_new_folder_is_left_to_the_server_that_is_running(db, tmp_path, capsys):
    (stick := tmp_path / "stick").mkdir()
    with closing(open_store(db)):
        assert run(["backups", "--db", str(db), "--folder", str(stick)]) == 0
    assert "no backup yet" in capsys.readouterr().err
    assert run(["restore", str(stick), "--db", str(tmp_path / "fresh.db")]) == 1
    assert "a folder with no automatic backup" in capsys.readouterr().err
