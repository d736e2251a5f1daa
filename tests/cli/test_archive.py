"""`verify`, `export`, `import`, `fork`, `backup` and `restore`, beside a server and without one."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from tabletale.cli import progress
from tabletale.cli.main import run
from tabletale.client.terminal.saved_seats import SavedSeat, SavedSeats
from tabletale.protocol.links import Link, parse_link
from tests.serving import Table, Wire, table

__all__ = ["table"]


@pytest.fixture
def cli(capsys, table, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETALE_DB", str(table.db))

    async def invoke(line, status=0):
        ended = await asyncio.to_thread(run, line.split())
        out, err = capsys.readouterr()
        assert ended == status, err
        return err if status else out

    return invoke


@pytest.fixture(params=["served", "alone"])
async def played(request, table):
    ana = await table.player("Ana")
    for line in "roll 3d6", "say Ægir 🎲":
        await ana.do(line)
    if request.param == "alone":
        await table.stop()
    return table.id


async def test_a_session_goes_out_to_a_file_and_comes_back_the_same(cli, played, tmp_path):
    await cli(f"export {played} -o tale.jsonl")
    assert (tmp_path / "tale.jsonl").read_text("utf-8") == await cli(f"export {played}")
    copy = json.loads(await cli("import tale.jsonl --json"))["session"]
    verdicts = {await cli(f"verify {log}") for log in (played, copy, "tale.jsonl")}
    assert len(verdicts) == 1
    assert "4 commands" in verdicts.pop()
    for options in "--format markdown", "--format html --as ana":
        assert await cli(f"export {played} {options}") == await cli(f"export tale.jsonl {options}")
    for source in played, "tale.jsonl":
        fork = json.loads(await cli(f"fork {source} --at 3 --json"))
        assert (fork["entries"], fork["seats"]["s2"]["name"]) == (4, "Ana")
        await cli(f"verify {fork['session']}")


async def test_what_cannot_be_done_is_refused_and_changes_nothing(cli, played, table, tmp_path):
    await cli(f"export {played} --as Ana -o ana.jsonl")
    (tmp_path / "cut.jsonl").write_text((await cli(f"export {played}"))[:-9], "utf-8")
    (tmp_path / "empty.jsonl").touch()
    kept = (tmp_path / "ana.jsonl").read_bytes()
    for line, fault in {
        "import ana.jsonl": "partial export",
        "fork ana.jsonl --at 2": "partial export",
        "import cut.jsonl": "cut.jsonl, line 7: the file is cut short after entry 4",
        "import empty.jsonl": "the file is empty",
        "import lost.jsonl": "lost.jsonl",
        "verify lost.jsonl": "lost.jsonl",
        "verify nosuchtale": "no session or file nosuchtale",
        f"fork {played} --at 99": "no entry 99",
        f"fork {played} --at -1": "no entry -1",
        f"export {played} --as Zed -o ana.jsonl": "seat",
        f"export {played} -o {table.db.name}": "is a database",
        f"export {played} -o nowhere/x.md": "no folder",
        "backup ana.jsonl": "exists",
        "restore ana.jsonl": "not a Tabletale database",
    }.items():
        assert fault in await cli(line, status=1)
    assert len((await cli("sessions --json")).splitlines()) == 1
    assert (tmp_path / "ana.jsonl").read_bytes() == kept
    assert not list(tmp_path.glob("*.partial"))


async def test_verify_fails_at_the_entry_whose_stored_byte_was_changed(cli, table):
    await (await table.player("Ana")).do("say hello")
    await table.stop()
    with closing(sqlite3.connect(table.db, isolation_level=None)) as db:
        db.execute("UPDATE entries SET body = replace(body, 'Ana', 'Eve') WHERE seq = 2")
    for line in f"verify {table.id}", f"export {table.id}", f"fork {table.id} --at 3":
        assert (await cli(line, status=1)).startswith("Entry 2 does not match its hash")


async def test_a_player_saves_their_export_by_their_link_and_checks_their_dice(cli, table):
    gm, ana = await table.gm(), await table.player("Ana")
    await ana.do("roll 3d6")
    await gm.do("reveal key confirm")
    link = Link(table.server.base, table.id, ana.first["token"])
    await cli(f"export {link} -o mine.jsonl")
    assert "gives every die of 1 roll" in await cli("verify mine.jsonl")
    assert "Only the GM" in await cli(f"export {link} --as GM", status=1)


async def test_an_invite_exports_the_seat_that_it_took_here(cli, table, monkeypatch, tmp_path):
    monkeypatch.setenv("TABLETALE_STATE", str(tmp_path / "state"))
    invite = parse_link(table.made["links"]["invite"])
    assert (await cli(f"export {invite}", status=1)).startswith("That is the invite.")
    for name in "Ana", "Ben":
        seat = await table.player(name)
        SavedSeats().keep(invite, SavedSeat(name, "a-join-secret", seat.first["token"]))
        assert f"only what {name} saw" in await cli(
            f"export {invite} --format markdown --as {name}"
        )
    assert "used here by Ana and Ben" in await cli(f"export {invite}", status=1)
    wrong = Link(table.server.base, table.id, "0" * 32)
    for link in wrong, "no#link":
        assert "fault of its own" not in await cli(f"export {link}", status=1)


async def test_a_fork_is_made_at_a_bookmark(cli, table):
    gm = await table.gm()
    for line in "roll d6", "bookmark Bridge", "roll d6":
        await gm.do(line)
    assert json.loads(await cli(f"fork {table.id} --at bridge --json"))["entries"] == 4
    assert "no such bookmark" in await cli(f"fork {table.id} --at ford", status=1)


async def test_a_backup_is_restored_with_its_links(cli, played, table, tmp_path):
    assert "1 session and 4 entries" in await cli("backup safe.db")
    await cli("restore safe.db --db new.db")
    assert await cli(f"export {played} --db new.db") == await cli(f"export {played}")
    assert await cli("restore safe.db") == ""

    elsewhere = Table(tmp_path / "elsewhere.db")
    await elsewhere.start()
    try:
        await cli("restore safe.db --db elsewhere.db")
        elsewhere.made = table.made
        assert (await (await elsewhere.gm()).do("roll d6"))["seq"] == 5
    finally:
        await elsewhere.stop()


async def test_a_backup_and_a_restore_name_a_session_that_has_lost_entries(cli, played, capsys):
    await cli("backup safe.db")
    with closing(sqlite3.connect("safe.db", isolation_level=None)) as db:
        db.execute("DELETE FROM entries WHERE seq = 2")
    for line in "backup again.db --db safe.db", "restore safe.db --db new.db":
        assert await asyncio.to_thread(run, line.split()) == 0
        assert f"{played} (A new tale) is damaged. Entry 2 is missing" in capsys.readouterr().err


async def test_the_same_seed_and_commands_give_the_same_events_in_other_processes(cli, table):
    lines = [
        "spawn goblin 2",
        "create Ana fight=8 steal=12 cast=7",
        "hoard A",
        "roll 4d6D1",
        "fight",
        "auto",
    ]
    gm = await table.gm()
    for line in lines:
        assert (await gm.do(line))["type"] == "ack"

    made = json.loads(await cli("new --seed test --db twin.db --json"))
    for half, some in enumerate([lines[:3], lines[3:]], 1):
        server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tabletale", "serve", "--json", "--port=0", "--db=twin.db"),
            env=os.environ | {"PYTHONHASHSEED": str(half)},
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            link = json.loads(await server.stdout.readline())["sessions"][0]["links"]["gm"]
            twin = await Wire.open(parse_link(link).socket_url)
            await twin.hello(made["gm_token"])
            for line in some:
                await twin.do(line)
            await twin.socket.close()
        finally:
            server.kill()
            await server.communicate()

    async def events(session):
        return [json.loads(line).get("events") for line in (await cli(session)).splitlines()]

    ours = await events(f"export {table.id}")
    assert len(ours) == len(lines) + 4
    assert ours == await events(f"export {made['session']} --db twin.db")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_drawn_on_a_terminal_alone_and_wiped(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with progress.progress_of("Importing") as reached:
        reached(1, 4)
    line = "Importing [######                  ] 25%"
    assert capsys.readouterr() == ("", f"\r{line}\r{' ' * len(line)}\r" * is_terminal)
