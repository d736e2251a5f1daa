"""`serve`, `new` and `sessions`, as real processes."""

import asyncio
import json
import socket
import sys
from asyncio.subprocess import PIPE

import pytest

from tabletale.cli.main import run
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.option import spelled
from tests.server.processes import enter


@pytest.fixture
def cli(capsys):
    async def invoke(*arguments):
        status = await asyncio.to_thread(run, [str(each) for each in arguments])
        return status, *capsys.readouterr()

    return invoke


async def test_new_and_sessions_work_beside_a_running_server(table, cli):
    status, out, err = await cli("new", "--db", table.db, "--title", "Two", "--json")
    made = json.loads(out)
    assert (status, err) == (0, "")
    gm = await enter(made["links"]["gm"])
    assert gm.view["session"]["title"] == "Two"
    await gm.socket.close()
    assert made["links"]["invite"] in (await cli("sessions", "--db", table.db, "--links"))[1]


async def test_new_writes_by_itself_when_no_server_runs(table, cli):
    await table.stop()
    _, out, err = await cli("new", "--db", table.db, "--seed", "x", "--json")
    assert "can be guessed" in err
    table.made = json.loads(out)
    listing = (await cli("sessions", "--db", table.db))[1]
    assert table.id in listing
    assert table.made["gm_token"] not in listing
    await table.start()
    assert (await table.gm()).first["role"] == "gm"


@pytest.mark.parametrize("running", [True, False])
async def test_new_takes_options_and_packs_whichever_way_it_writes(table, cli, tmp_path, running):
    option = next(o for o in catalogue("swill").options.values() if isinstance(o.default, bool))
    setting = f"{option.name}={spelled(not option.default)}"
    pack = tmp_path / "mine"
    pack.mkdir()
    (pack / "monsters.yml").write_text("mimic:\n  health: 9\n  target_number: 5\n  damage: 1\n")
    if not running:
        await table.stop()
    _, out, _ = await cli("new", "--db", table.db, "--option", setting, "--pack", pack, "--json")
    table.made = json.loads(out)

    (pack / "monsters.yml").write_text("mimic:\n  helth: 9\n")
    status, out, err = await cli("new", "--db", table.db, "--pack", pack, "--json")
    assert (status, out) == (1, "")
    assert "helth" in err

    await table.start()
    gm = await table.gm()
    assert gm.view["options"][option.name] is not option.default
    assert (await gm.do("spawn mimic"))["type"] == "ack"


async def refusal_of_serve(*arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tabletale", "serve", *map(str, arguments), stdout=PIPE, stderr=PIPE
    )
    out, err = await process.communicate()
    assert (process.returncode, out, len(err.splitlines())) == (1, b"", 1)
    return err.decode()


async def test_a_busy_port_gets_one_sentence_and_creates_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = await refusal_of_serve("--db", tmp_path / "game.db", "--port", port)
    assert f"Port {port} is in use" in said
    assert list(tmp_path.iterdir()) == []


async def test_a_foreign_file_gets_one_sentence_and_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("My campaign notes.")
    assert "notes.txt" in await refusal_of_serve("--db", notes, "--port", 0)
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "My campaign notes.")


async def test_a_second_server_on_one_database_is_refused(table):
    said = await refusal_of_serve("--db", table.db, "--port", table.server.port, "--json")
    assert "Another Tabletale process" in said
