"""A picture that a player uploads can still be fetched from every kind of copy, on each store."""

import asyncio
import json
from contextlib import closing

import pytest

from tabletale.cli.main import run
from tabletale.client import connect
from tabletale.data.store.location import open_store
from tabletale.data.store.records import Effects
from tabletale.protocol.links import Link
from tests.data.store.logs import log, new
from tests.data.test_pictures import noise, saved
from tests.server.cluster.fixtures import postgres  # noqa: F401
from tests.serving import Table


@pytest.fixture(params=["sqlite", "postgres"])
async def empty(request, tmp_path):
    """Gives tables whose databases are new, and whose servers have not started."""
    tables = []

    def empty():
        if request.param == "sqlite":
            tables.append(Table(tmp_path / f"{len(tables)}.db"))
        else:
            tables.append(Table(request.getfixturevalue("postgres").new_database()))
        return tables[-1]

    yield empty
    for table in tables:
        await table.stop()


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETALE_STATE", str(tmp_path / "state"))

    async def invoke(*arguments):
        status = await asyncio.to_thread(run, [*map(str, arguments)])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in arguments else out

    return invoke


async def portrait_at(table, made):
    async with connect(Link(table.server.base, made["session"], made["gm_token"])) as gm:
        assert (await gm.query("verify"))["attachments"] == 1
        return await gm.picture("Brakka")


async def test_a_portrait_survives_each_way_of_copying(empty, cli, tmp_path):
    table = empty()
    await table.start()
    await table.new()
    async with connect(table.made["links"]["invite"], name="Ana") as ana:
        await ana.send("pick brakka")
        seq = (await ana.set_picture("Brakka", saved(noise(450, 450)))).seq
        portrait = await ana.picture("Brakka")
        await cli("export", ana.link, "-o", "ana.jsonl")
    assert (tmp_path / "ana.jsonl").stat().st_size < len(portrait) / 50

    forked = await (await table.gm()).ask("fork", at=seq)
    assert await portrait_at(table, forked) == portrait

    await cli("export", table.made["links"]["gm"], "-o", "tale.jsonl")
    await cli("backup", "backup.db", "--db", table.db)
    for command in ("import", "tale.jsonl"), ("fork", "tale.jsonl", "--at", seq):
        await (other := empty()).start()
        made = await cli(*command, "--db", other.db, "--json")
        assert await portrait_at(other, made) == portrait

    await (other := empty()).start()
    await cli("restore", "backup.db", "--db", other.db)
    assert await portrait_at(other, table.made) == portrait

    await table.stop()
    await cli("move", (other := empty()).db, "--db", table.db)
    await other.start()
    assert await portrait_at(other, table.made) == await portrait_at(other, forked) == portrait


async def test_a_backup_warns_of_a_damaged_picture(tmp_path, capsys):
    with closing(open_store(tmp_path / "tale.db")) as store:
        store.create(new("a"), log("a", 1), Effects(attachments={"0" * 64: b"altered"}))
    arguments = ["backup", str(tmp_path / "backup.db"), "--db", str(tmp_path / "tale.db")]
    assert await asyncio.to_thread(run, arguments) == 0
    assert "Session a (The tale of a) has a damaged picture" in capsys.readouterr().err
