"""`restore` into a database that has the session, or had it, on each store."""

import json
from contextlib import closing

import pytest

from tabletale.cli.main import run
from tabletale.data.store.backups.making import back_up
from tabletale.data.store.location import backup_folder, open_store
from tests.data.store.conftest import path, postgres, postgres_url, sql  # noqa: F401
from tests.data.store.test_contract import location  # noqa: F401

LOSSES = {
    "lost pack": "DELETE FROM packs",
    "altered pack": "UPDATE packs SET body = 'other'",
    "lost picture": "DELETE FROM attachments",
}


@pytest.fixture
def cli(location, capsys, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.chdir(tmp_path)

    def invoke(line, status=0):
        ended = run([*line.split(), "--db", str(location)])
        out, err = capsys.readouterr()
        assert ended == status, err
        return err if status else json.loads(out) if "--json" in line else out

    return invoke


@pytest.fixture
def made(cli):
    made = cli("new --adventure gannet-rock --title Rock --json")
    cli("rename Rock Ruin")
    cli("backup all.db")
    return made


@pytest.mark.parametrize("status", ["active", "deleted"])
def test_packs_and_pictures_are_put_back_where_they_were(cli, made, sql, status):  # noqa: F811
    cli("rename Ruin Keep")
    for loss in LOSSES.values():
        if status == "deleted":
            cli("delete Keep --yes")
        sql(loss)
        cli("restore all.db")
        assert sql("SELECT id, status FROM sessions") == [(made["session"], status)]
        cli("undelete Keep")
        assert cli("verify Keep --json")["attachments"]


def test_a_log_with_an_altered_entry_does_not_pass_for_the_one_in_the_backup(cli, sql):  # noqa: F811
    cli("new --title Rock")
    cli("backup all.db")
    sql("UPDATE entries SET body = 'other'")
    cli(f"verify {cli('restore all.db --json')['session']}")


def test_the_old_links_come_back_though_the_purge_was_interrupted(cli, made, location, sql):  # noqa: F811
    sql("UPDATE sessions SET status = 'purged'")
    with closing(open_store(location)) as store:
        store.sweep()
    assert cli("restore all.db --json")["links"] == made["links"]
    with closing(open_store(location)) as store:
        assert not store.sweep()
    assert cli("verify Ruin --json")["attachments"]


def test_it_comes_back_with_its_day_of_last_play(cli, sql):  # noqa: F811
    cli("new --title Rock")
    sql("UPDATE sessions SET played = played + 1000000")
    before = cli("sessions --json")
    for line in "backup all.db", "delete Rock --yes", "purge Rock --yes", "restore all.db":
        cli(line)
    assert cli("sessions --json") == before


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
@pytest.mark.parametrize("loss", LOSSES)
def test_no_play_is_given_up_for_a_pack_or_a_picture(cli, made, location, sql, loss):  # noqa: F811
    with closing(open_store(location)) as store:
        good = back_up(store, backup_folder(location))
    sql(LOSSES[loss])
    assert cli("verify Ruin", 1).endswith(f" restore {good} --db {location}\n")
