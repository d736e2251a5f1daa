"""Play, a kill, copies and maps, with Windows's paths, pipes and code page."""

import json
import os
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

import pytest
from conftest import TABLETALE
from console import CTRL_C
from seats import say, seated

SAID = "Zoë → Łukasz 🎲"


def last_json(printed):
    return json.loads(printed.splitlines()[-1])


@pytest.fixture
def share(tmp_path):
    """A folder on the network, which .ci/windows sets up."""
    folder = Path(r"\\nas\games", f"{tmp_path.parent.name} {tmp_path.name}")
    folder.mkdir()
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def test_a_game_is_copied_to_a_share_and_back_and_exported(tabletale, share, home):
    session = last_json(tabletale("demo", "--db", "game.db", "--json"))["session"]
    for number, folder in enumerate((share, home)):
        tabletale("backup", folder / "copy 100%.db")
        tabletale("restore", folder / "copy 100%.db", "--db", f"{number}.db")
        tabletale("verify", session, "--db", f"{number}.db")
    for name in "tale.jsonl", "tale.md", "tale.html":
        Path(name).write_bytes(b"An earlier export.")
        tabletale("export", session, "-o", name)
        assert "\r" not in (text := Path(name).read_bytes().decode())
        assert not text.isascii()
    tabletale("import", "tale.jsonl", "--db", "other.db")
    tabletale("verify", session, "--db", "other.db")


def test_a_kill_loses_no_move(serve, start, tabletale):
    server = serve()
    player = start("play", server.links["invite"], "--name", "Ana")
    print(*(f"say move {n}." for n in range(60)), sep="\n", file=player.stdin, flush=True)
    player.read_until("move 20.")
    server.kill()
    server.wait()
    again = serve("--port", server.ready["port"])
    player.read_until("move 59.")
    tabletale("backup", "while serving.db")
    story = tabletale("export", server.session, "--db", "while serving.db", "--format", "markdown")
    assert [story.count(f"move {n}.") for n in range(60)] == [1] * 60
    tabletale("verify", server.session)
    again.kill()
    assert player.receive(CTRL_C) == (130, "Interrupted.\n")


def test_a_map_is_imported_from_a_pipe_and_travels_in_a_pack(serve, tabletale, home):
    serve()
    made = last_json(tabletale("new", "--adventure", "gannet-rock", "--json"))
    cottage = files("tabletale.data.adventures") / "gannet-rock/maps/Cottage.uvtt"
    path = shutil.copy(cottage, home / "Chaumière.uvtt")
    typed = f'map Con from "{path}"\r\nsay {SAID}\r\nroll 40dF\r\n'.encode("utf-8-sig")
    played = subprocess.run(
        [*TABLETALE, "play", made["links"]["gm"]], input=typed, capture_output=True
    )
    assert played.returncode == 0, played.stderr
    assert SAID in played.stdout.decode()
    assert "−" in played.stdout.decode()
    tabletale("export", made["session"], "-o", "pack.zip")
    with ZipFile("pack.zip") as pack:
        assert len([name for name in pack.namelist() if name.endswith(".uvtt")]) == 2
        assert not any(Path(name).stem.lower() == "con" for name in pack.namelist())
        pack.extractall("pack")
    tabletale("check", "pack")


def test_deleting_and_the_line_that_restores_a_damaged_database(serve, start, tabletale):
    server = serve()
    say(seated(server.links["gm"]), "kept")
    for command in ("delete", "--yes"), ("undelete",):
        tabletale(command[0], server.session, *command[1:])
        assert (server.session in tabletale("sessions")) == (command[0] == "undelete")
    other = last_json(tabletale("new", "--json"))["session"]
    tabletale("delete", other, "--yes")
    tabletale("purge", other, "--yes")
    assert server.receive(CTRL_C) == (0, "")
    with Path("game.db").open("r+b") as database:
        database.write(b"damaged" * 20)
    told = start("serve", env=os.environ | {"PROMPT": "$P$G"}).communicate()[1]
    line = next(line.strip() for line in told.splitlines() if "--replace" in line)
    assert subprocess.run(line, shell=True, input=b"", capture_output=True).returncode == 0, line
    assert "kept" in tabletale("export", server.session, "--format", "markdown")
