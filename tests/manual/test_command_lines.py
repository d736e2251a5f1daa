"""The manual's shell lines, run in an empty folder with the files that their page shows."""

import asyncio
import os
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing
from shutil import which

import pytest

from tabletale.cli.main import run
from tests.client.running import tabletale
from tests.manual.reading import PAGES, blocks, page, rows, spans, transcripts, write_files
from tests.serving import table
from tests.tools import need

__all__ = ["table"]

TEXTS = {each.stem: each.read_text("utf-8") for each in PAGES}
del TEXTS["systems"]  # Its files grow from step to step, and test_own_system.py follows them.


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETALE_DB", str(tmp_path / "table.db"))
    monkeypatch.setenv("TABLETALE_STATE", str(tmp_path / "state"))


@pytest.fixture
async def game(table):
    """A running server, at which the GM has rolled. Gives what the manual's capitals stand for."""
    gm, ana = await table.gm(), await table.player("Ana")
    for _ in range(41):
        await gm.do("roll 0d6+7")
    await gm.do("reveal key confirm")
    own = table.made["links"]["invite"].partition("#")[0] + "#" + ana.first["token"]
    return {"SESSION": table.id, "YOUR_LINK": own, "NAME=VALUE": "pvp=on"}


async def succeeds(line, meanings):
    _, *words = (meanings.get(word, word) for word in shlex.split(line, comments=True))
    return await asyncio.to_thread(run, words) == 0


def block_with(name, language, words):
    (body,) = (body for body in blocks(page(name), language) if words in body)
    return body


def shell(script, *programs):
    for program in ("bash", *programs):
        need(which(program), f"{program} is not installed")
    return subprocess.run(
        ["bash", "-ec", script], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    ("name", "line", "shown"),
    [(name, *each) for name, text in TEXTS.items() for each in transcripts(text)],
    ids=lambda value: value.partition("\n")[0][:40],
)
def test_a_transcript_shows_real_output(name, line, shown, capsys):
    write_files(TEXTS[name])
    status = run(shlex.split(line))
    out, err = capsys.readouterr()
    assert (out + err).replace(os.sep, "/") == shown
    assert status == bool(re.search("nothing was loaded|^Cannot", shown))


@pytest.mark.parametrize("name", ["backups", "exports", "fudge", "packs", "sessions", "sla"])
async def test_a_pages_command_lines_succeed_beside_a_server(name, game):
    write_files(page("packs"))
    shown = [line for body in blocks(TEXTS[name], "sh") for line in body.splitlines()]
    lines = [
        line for line in shown + spans(TEXTS[name]) if re.match("tabletale (?!serve|play)", line)
    ]
    assert lines
    for line in lines:
        assert await succeeds(line, game | {"my-monsters/": "marsh", "FOLDER": "."}), line


async def test_the_jq_line_lists_the_rolls(game):
    assert await succeeds("tabletale export SESSION -o tale.jsonl", game)
    assert shell(block_with("log-file", "sh", "jq"), "jq") == "GM 7\n" * 41


async def test_the_sql_lists_the_entries(game, table):
    query = block_with("storage", "sql", "SELECT").replace("SESSION", game["SESSION"])
    with closing(sqlite3.connect(f"{table.db.as_uri()}?mode=ro", uri=True)) as db:
        assert [row[0] for row in db.execute(query)] == list(range(1, 45))


async def test_the_piped_lines_are_played(table):
    _, lines, *_ = shlex.split(block_with("scripting", "sh", "printf"))
    typed = lines.replace("\\n", "\n").encode()
    status, out, _ = await tabletale("play", table.made["links"]["gm"], typed=typed)
    assert (status, "Goblin 4 appear." in out, "Goblin shaman lies hidden" in out) == (
        0,
        True,
        True,
    )


def test_standard_tools_give_the_first_key_and_word():
    script = block_with("dice-function", "sh", "b2sum") + "echo $KEY"
    word, key = shell(script, "b2sum", "openssl").lower().split()
    vectors = page("dice-function")
    assert (key, word) == (rows(vectors, "Seed")[0][2], rows(vectors, "Roll")[0][3])
