"""When a server makes its backups, and what it tells the host."""

import asyncio
import shlex
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tabletale.cli.main import run
from tabletale.data.store.location import backup_folder, open_reader
from tabletale.server.host.operations.backups import ShowBackups
from tabletale.server.host.operations.statuses import Delete
from tabletale.server.ops import backups
from tabletale.server.ops.command_line import for_windows
from tests.serving import accepted, table

__all__ = ["table"]


@pytest.fixture(autouse=True)
def often(monkeypatch):
    monkeypatch.setattr(backups, "FIRST_LOOK_SECONDS", 0.02)
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.02)


def heads(table):
    found = []
    for backup in backup_folder(table.db).backups():
        with closing(open_reader(backup.path)) as reader:
            found.append(reader.session(table.id).head)
    return found


async def told(server, wanted):
    async with asyncio.timeout(20):
        while True:
            if wanted(status := await server.ask(ShowBackups())):
                return status
            await asyncio.sleep(0.01)


def sleep_for(monkeypatch, seconds):
    """As a laptop does: only the time of day moves."""
    clocks = vars(time) | {"time": lambda: time.time() + seconds}
    monkeypatch.setattr(backups, "time", SimpleNamespace(**clocks))


async def test_play_is_backed_up_on_waking_and_at_the_stop_and_only_once(table, monkeypatch):
    first = await told(table.server, lambda status: status["last"])
    gm = await table.gm()
    await accepted(gm, "roll d6")
    sleep_for(monkeypatch, 7 * 86400)
    await told(table.server, lambda status: status["last"] != first["last"])
    await accepted(gm, "roll d6")
    await table.start()
    await table.stop()
    assert heads(table) == [3, 2, 1]


async def test_what_a_hurried_stop_left_is_backed_up_at_the_next_start(table, monkeypatch):
    first = await told(table.server, lambda status: status["last"])
    await accepted(await table.gm(), "roll d6")
    monkeypatch.setattr(backups, "STOP_SECONDS", -1)
    monkeypatch.setattr(backups, "_WORK_SECONDS", 0)
    await table.stop()
    assert len(list(backup_folder(table.db).path.iterdir())) == 1
    await table.start()
    await told(table.server, lambda status: status["last"] != first["last"])
    assert heads(table) == [2, 1]


async def test_a_full_disk_stops_the_backup_and_not_the_game(table, monkeypatch, caplog):
    await told(table.server, lambda status: status["last"])
    gm = await table.gm()
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
        await accepted(gm, "roll d6")
        sleep_for(monkeypatch, 3600)
        status = await told(table.server, lambda status: status["trouble"])
        assert "has 5 MB free. Play goes on without it." in status["trouble"]
        assert status["trouble"] in caplog.text
        await accepted(gm, "roll d6")
    sleep_for(monkeypatch, 7200)
    await told(table.server, lambda status: not status["trouble"])
    assert heads(table) == [3, 1]


async def test_a_session_that_will_not_load_has_its_backup_named(table, monkeypatch, caplog):
    await accepted(await table.gm(), "roll d6", "roll d6")
    monkeypatch.setattr(backups, "FIRST_LOOK_SECONDS", 3600)
    await table.start()
    with closing(sqlite3.connect(table.db, isolation_level=None)) as db:
        db.execute("DELETE FROM entries WHERE seq = 2")
    refused = (await table.gm()).first
    assert (refused["code"], str(table.db.parent) in refused["message"]) == ("damaged", False)
    status = await told(table.server, lambda status: status["restore"])
    assert "Entry 2 is missing" in status["trouble"]
    assert status["last"]["file"] in status["restore"]
    assert status["restore"] in caplog.text
    await table.server.ask(Delete(table.id, "A new tale"))
    await told(table.server, lambda status: not status["trouble"])


async def test_a_folder_that_is_chosen_gets_a_backup_without_more_play(table, tmp_path):
    await told(table.server, lambda status: status["last"])
    (tmp_path / "synced").mkdir()
    backup_folder(table.db).move_into(tmp_path / "synced")
    await told(table.server, lambda status: "synced" in status["last"]["file"])


async def test_play_that_an_older_copy_of_the_file_lacks_is_kept_and_can_be_restored(table):
    await table.stop()
    older = table.db.read_bytes()
    await table.start()
    await accepted(await table.gm(), "roll d6", "roll d6")
    await table.stop()
    table.db.write_bytes(older)
    await table.start()
    status = await told(table.server, lambda status: status["restore"])
    assert "has later play of A new tale" in status["trouble"]
    for _ in range(4):
        await accepted(await table.gm(), "roll d8")
        await table.start()
    (saved,) = (each for each in backup_folder(table.db).backups() if each.later_play)
    assert str(saved.path) in status["restore"]
    assert not any(each.damaged for each in backup_folder(table.db).backups())
    assert await asyncio.to_thread(run, shlex.split(status["restore"])[1:]) == 0
    with closing(open_reader(table.db)) as reader:
        assert sorted(info.head for info in reader.sessions()) == [3, 5]


async def test_none_is_made_once_they_are_switched_off(table):
    await told(table.server, lambda status: status["last"])
    backup_folder(table.db).switch(False)
    await accepted(await table.gm(), "roll d6")
    assert not (await table.server.ask(ShowBackups()))["on"]
    await table.stop()
    assert heads(table) == [1]


@pytest.mark.parametrize(
    ("words", "powershell", "line"),
    [
        (["py", "run.py", r"\\nas\games\x.db"], False, r"py run.py \\nas\games\x.db"),
        (["py", r"C:\Ana & Bo's\x.db"], True, '''py "C:\\Ana & Bo's\\x.db"'''),
        (["py", r"C:\$Bo's\x.db"], True, r"py 'C:\$Bo''s\x.db'"),
        (["py", r"C:\$Bo\x.db"], False, r'py "C:\$Bo\x.db"'),
        ([r"C:\My Games\tabletale.exe", "-h"], True, r'& "C:\My Games\tabletale.exe" -h'),
    ],
)
def test_a_command_is_quoted_for_the_shells_of_windows(words, powershell, line):
    assert for_windows(words, powershell=powershell) == line
