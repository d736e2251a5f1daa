"""`rename`, `archive`, `delete` and `purge`, and what other commands then make of the session."""

import io
import json
from contextlib import closing

import pytest

from tabletale.cli.serve.first_run import is_first_run, session_for
from tabletale.data.packs.loader import read_packs
from tabletale.data.store.location import open_reader
from tests.cli.test_archive import cli, played, table

__all__ = ["cli", "played", "table"]


async def test_a_session_is_put_away_and_brought_back_by_its_title(cli, played):
    assert await cli(f"rename {played} Ruin") == "A new tale is now called Ruin.\n"
    links = await cli("sessions --links")
    await cli("archive ruin")
    assert await cli("sessions --json") == ""
    assert "1 session is archived" in await cli("sessions")
    assert await cli("sessions --archived --links") == links
    for line in "verify Ruin", "export Ruin", "replay Ruin --at end", "fork Ruin --at 2":
        await cli(line)
    assert "add --yes" in await cli("delete Ruin", 1)
    assert json.loads(await cli("delete Ruin --yes --json"))["status"] == "deleted"
    for line in "verify Ruin", "fork Ruin --at 2", "rename Ruin Keep", "unarchive Ruin":
        assert "the command `undelete`" in await cli(line, 1)
    assert played in await cli("sessions --deleted")
    await cli("undelete Ruin")
    assert links in await cli("sessions --links")


async def test_a_title_that_several_have_is_never_guessed(cli, table):
    await cli(f"rename {table.id} Ruin")
    twin = json.loads(await cli("new --title Ruin --json"))["session"]
    assert f"Say {twin} or {table.id}." in await cli("delete Ruin --yes", 1)
    await cli(f"delete {twin} --yes")
    assert json.loads(await cli("purge Ruin --yes --json"))["session"] == twin
    assert "not in the bin" in await cli("purge Ruin --yes", 1)
    assert "no database" in await cli("archive Ruin --db mistyped.db", 1)


@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("", 1)])
async def test_a_terminal_is_asked_first(cli, table, monkeypatch, answer, status):
    typed = io.StringIO(f"{answer}\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    await cli(f"delete {table.id}", status)
    assert (table.id in await cli("sessions")) == bool(status)


async def test_a_fork_keeps_its_pictures_and_a_backup_brings_back_what_was_purged(cli, table):
    made = json.loads(await cli("new --adventure gannet-rock --title Rock --json"))
    await cli("fork Rock --at 1 --title Fork")
    await cli("export Rock -o rock.jsonl")
    await cli("archive Rock")
    await cli("backup all.db")
    await cli("delete Rock --yes")
    warnings = json.loads(await cli("import rock.jsonl --json"))["warnings"]
    assert "Rock is in the bin" in warnings[-1]
    await cli("delete Rock --yes")
    await cli("purge --all --yes")
    assert json.loads(await cli("verify Fork --json"))["attachments"]
    await cli("delete Fork --yes")
    await cli("purge Fork --yes")
    with closing(open_reader(table.db)) as reader:
        assert len(reader.packs()) == 1  # The first session's.
    await cli("restore all.db")
    restored = json.loads(await cli("sessions --archived --links --json"))
    assert restored["links"] == made["links"]
    assert json.loads(await cli("verify Rock --json"))["attachments"]


async def test_serve_makes_no_session_in_place_of_one_that_was_renamed_or_deleted(cli, table):
    shelf = read_packs(None, [])
    for line in f"rename {table.id} Ruin", "archive Ruin", "delete Ruin --yes":
        await cli(line)
        assert await session_for(table.server, shelf) == table.id
    await cli("purge Ruin --yes")
    await table.start()
    assert not await is_first_run(table.server)
    assert await cli("sessions") == "No session is in play.\n"
