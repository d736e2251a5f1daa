"""The shell lines of hosting.md and cluster.md, with loopback for every address that they use."""

import asyncio
import json
import os
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from shutil import which

import pytest

from tabletale.cli.main import run
from tabletale.protocol.links import parse_link
from tests.manual.reading import ROOT, blocks, page, spans
from tests.server.cluster.fixtures import postgres
from tests.server.cluster.postgres import PASSWORD, find_pg_ctl, sql
from tests.serving import Wire, accepted
from tests.tools import need

__all__ = ["postgres"]

NOT_RUN = ("ssh ", "pip install ")
"""These need another machine."""
BEYOND_LOOPBACK = ("tabletale serve --lan", "tabletale serve --share")
"""tests/server/reach has these."""
DATABASE = re.compile(r"postgresql://\S+")


def lines_of(name, start=""):
    script = "".join(blocks(page(name), "sh")).replace("\\\n", "")
    return [line for line in script.splitlines() if line.startswith(start)]


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETALE_DB", "game.db")


@asynccontextmanager
async def served(line):
    """What the server prints when ready. Of an option that is given twice, the last counts."""
    words = [*shlex.split(line)[1:], "--host", "127.0.0.1", "--port", "0", "--json"]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tabletale", *words, stdout=subprocess.PIPE
    )
    try:
        yield json.loads(await process.stdout.readline())
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()
    assert process.returncode == 0 or os.name != "posix"


async def play_at(ready, public_url=None, tls=None):
    """Rolls as the GM, from a page at the address that the links give."""
    link = parse_link(ready["sessions"][0]["links"]["gm"])
    assert link.base == (public_url or f"http://127.0.0.1:{ready['port']}")
    url = f"{'wss' if tls else 'ws'}://127.0.0.1:{ready['port']}/ws/{link.session}"
    gm = await Wire.open(url, origin=re.match(r"\w+://[^/]+", link.base)[0], ssl=tls)
    await gm.hello(link.token)
    await accepted(gm, "roll d6")
    await gm.socket.close()


def certify():
    """Makes the two files that the manual names, and gives a client's trust in them."""
    openssl = need(which("openssl"), "openssl is not installed")
    line = "req -x509 -newkey rsa:2048 -nodes -subj /CN=table -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run([openssl, *line.split(), *files.split()], check=True, capture_output=True)
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trust.load_verify_locations("fullchain.pem")
    return trust


def test_no_line_is_of_a_kind_that_is_passed_over():
    ran = {
        "hosting": ("tabletale serve",),
        "cluster": ("tabletale serve", "tabletale move", "createdb", "TABLETALE_"),
    }
    for name, starts in ran.items():
        assert [line for line in lines_of(name) if not line.startswith(starts + NOT_RUN)] == []


@pytest.mark.parametrize(
    "line",
    [each for each in lines_of("hosting", "tabletale serve") if each not in BEYOND_LOOPBACK],
)
async def test_a_hosting_line_serves_a_game_at_its_address(line):
    public = re.search(r"--public-url (\S+)", line)
    tls = certify() if "--tls-cert" in line else None
    async with served(line) as ready:
        await play_at(ready, public and public[1], tls)


@pytest.fixture
def database(postgres):
    """The manual's own, made by its `createdb` line for a role with no special rights."""
    postgres.start()
    admin = postgres.url("postgres")
    sql(admin, f"CREATE ROLE tabletale LOGIN PASSWORD '{PASSWORD}'")
    (line,) = lines_of("cluster", "createdb")
    program, *words = shlex.split(line)
    program = Path(find_pg_ctl()).resolve().with_name(program)
    subprocess.run([program, f"--maintenance-db={admin}", *words], check=True)
    yield postgres.url("tabletale").replace("//gm:", "//tabletale:")
    sql(admin, "DROP DATABASE tabletale WITH (FORCE)")
    sql(admin, "DROP ROLE tabletale")


async def test_a_cluster_is_set_up_by_hand_and_then_by_the_unit(database, monkeypatch):
    (line,) = lines_of("cluster", "tabletale serve")
    async with served(DATABASE.sub(database, line)) as first:
        await play_at(first)

    (forget,) = (span for span in spans(page("cluster")) if span.startswith("UPDATE"))
    sql(database, forget)
    for setting in lines_of("cluster", "TABLETALE_"):
        monkeypatch.setenv(*DATABASE.sub(database, setting).split("=", 1))
    unit = (ROOT / "deploy/tabletale@.service").read_text("utf-8")
    async with served(re.search("ExecStart=(.*)", unit)[1].replace("%i", "8765")) as second:
        await play_at(second, "https://tables.example.org")
    assert second["sessions"][0]["gm_token"] == first["sessions"][0]["gm_token"]
    assert second["host"].partition("#")[2] != first["host"].partition("#")[2]


def test_a_game_moves_there_and_back(database, capsys):
    assert run(["new", "--title", "Moved"]) == 0
    for line in lines_of("cluster", "tabletale move"):
        assert run(shlex.split(DATABASE.sub(database, line))[1:]) == 0, line
    capsys.readouterr()
    assert run(["sessions", "--db", "game2.db"]) == 0
    assert "Moved" in capsys.readouterr().out
