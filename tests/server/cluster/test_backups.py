"""A cluster's automatic backups, and what its host is told of damage."""

import asyncio
import shlex
from contextlib import closing

import pytest

from tabletale.cli.main import run
from tabletale.data.store.location import backup_folder, open_reader
from tabletale.server.host.operations.new import New
from tabletale.server.ops import backups
from tests.server.cluster.postgres import PASSWORD, sql
from tests.server.cluster.test_commands import cli
from tests.server.ops.test_backups import often, sleep_for, told
from tests.serving import accepted

__all__ = ["cli", "often"]


def heads(members):
    found = []
    for backup in backup_folder(members.db).backups():
        with closing(open_reader(backup.path)) as reader:
            found.append({info.id: info.head for info in reader.sessions()})
    return found


async def test_servers_on_one_machine_make_one_backup_between_them(members, monkeypatch):
    one = await members.start()
    first = await told(one, lambda status: status["last"])
    gm = await members.gm(one)
    await accepted(gm, "roll d6")
    looks = asyncio.Queue()
    loop, look = asyncio.get_running_loop(), backups.ClusterBackups._look
    monkeypatch.setattr(
        backups.ClusterBackups,
        "_look",
        lambda self: (look(self), loop.call_soon_threadsafe(looks.put_nowait, None)),
    )
    other = await members.start()
    await looks.get()
    assert heads(members) == [{members.id: 1}]

    sleep_for(monkeypatch, 86400)
    await told(other, lambda status: status["last"] != first["last"])
    await members.close()
    assert heads(members) == [{members.id: 2}, {members.id: 1}]


@pytest.mark.parametrize(
    ("damage", "sentence"),
    [
        ("DELETE FROM tabletale.entries WHERE seq = 2", "Entry 2 is missing"),
        ("DELETE FROM tabletale.entries WHERE seq = 3", "Entry 3 is missing"),
        ("DELETE FROM tabletale.packs", "has a lost or damaged pack"),
    ],
)
async def test_damage_names_the_backup_that_mends_it(members, monkeypatch, damage, sentence):
    backup_folder(members.db).switch(False)
    server = await members.start()
    await accepted(await members.gm(server), "roll d6", "roll d6")
    backup_folder(members.db).switch(True)
    good = await told(server, lambda status: status["last"])
    later = await server.ask(New())
    sql(members.db, damage)
    sleep_for(monkeypatch, 86400)

    status = await told(server, lambda status: status["restore"])
    assert sentence in status["trouble"]
    assert "with the password put in" in status["trouble"]
    assert PASSWORD not in status["restore"]
    assert backup_folder(members.db).backups()[0].damaged
    assert later["session"] in heads(members)[0]

    await members.close()
    *_, command, file, option, _ = shlex.split(status["restore"])
    assert file == good["last"]["file"]
    assert await asyncio.to_thread(run, [command, file, option, members.db]) == 0
    with closing(open_reader(members.db)) as reader:
        whole = [info.id for info in reader.sessions() if reader.is_whole(info.id, 3)]
    assert await asyncio.to_thread(run, ["verify", *whole, option, members.db]) == 0


async def test_a_log_that_has_lost_its_end_is_neither_whole_nor_copied(members, cli):
    await accepted(await members.gm(await members.start()), "roll d6", "roll d6")
    await members.close()
    sql(members.db, "DELETE FROM tabletale.snapshots; DELETE FROM tabletale.entries WHERE seq = 3")
    for line in f"verify {members.id}", f"export {members.id} -o log.jsonl", "move moved.db":
        assert "Entry 3" in await cli(line, members.db, status=1)


async def test_an_emptied_store_is_restored_and_not_begun_afresh(members, cli):
    server = await members.start()
    good = await told(server, lambda status: status["last"])
    await members.close()
    sql(members.db, "DROP SCHEMA tabletale CASCADE")
    for line in "sessions", "new":
        refused = await cli(line, members.db, status=1)
        assert f"restore {good['last']['file']} --db" in refused
        assert "--replace" not in refused
    assert members.made["gm_token"] in await cli(f"restore {good['last']['file']}", members.db)
    assert members.id in await cli("sessions", members.db)
