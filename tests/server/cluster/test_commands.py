"""Every command that takes `--db` takes a PostgreSQL URL, and `move` keeps links working."""

import asyncio
import json
import re
from contextlib import ExitStack, closing

import psycopg
import pytest

from tabletale.cli.main import run
from tabletale.data.store.location import open_store
from tabletale.protocol.links import parse_link
from tests.server.cluster.postgres import PASSWORD, free_port, sql, wait_until
from tests.server.cluster.processes import Serve
from tests.serving import Table


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    async def invoke(line, db, status=0):
        ended = await asyncio.to_thread(run, [*line.split(), "--db", str(db)])
        out, err = capsys.readouterr()
        assert ended == status, err
        assert PASSWORD not in out + err
        return err if status else out

    return invoke


async def test_every_command_works_beside_a_running_server(cli, members, postgres):
    server, db = await members.start(public_url="https://tables.example"), members.db
    gm = await members.gm(server)
    for line in "pick Brakka", "say Ægir 🎲":
        assert (await gm.do(line))["type"] == "ack"

    made = json.loads(await cli("new --json", db))
    assert parse_link(made["links"]["gm"]).base == "https://tables.example"
    assert members.id in await cli("sessions", db)
    assert "Ægir 🎲" in await cli(f"replay {members.id}", db)
    assert "Brakka" in await cli(f"trace {members.id} Brakka", db)
    await cli(f"export {members.id} -o tale.jsonl", db)
    copy = json.loads(await cli("import tale.jsonl --json", db))
    assert await cli(f"verify {copy['session']}", db) == await cli(f"verify {members.id}", db)
    fork = json.loads(await cli(f"fork {members.id} --at 2 --json", db))
    for each in made, copy, fork:
        wire = await members.dial(server, session=each["session"])
        await wire.hello(each["gm_token"])
        assert (await wire.do("roll d6"))["type"] == "ack"

    await cli("backup all.db", db)
    restored = postgres.new_database()
    await cli("restore all.db", restored)
    assert await cli(f"export {members.id}", restored) == await cli(f"export {members.id}", db)


async def test_the_demo_plays_on_postgresql(cli, postgres_url):
    told = await cli("demo --seed test", postgres_url)
    session, shown = re.findall(r"tabletale verify (\w+) --db (\S+)", told)[0]
    assert shown == postgres_url.replace(f":{PASSWORD}", "")
    await cli(f"verify {session}", postgres_url)


async def test_a_game_moves_there_and_back_with_its_links(cli, postgres_url, tmp_path):
    table = Table(tmp_path / "first.db")
    await table.start()
    await table.new()
    ana = await table.player("Ana")
    ack = await ana.do("roll d20", "once")
    for target in postgres_url, tmp_path / "second.db":
        assert "Stop the server" in await cli(f"move {target}", table.db, status=1)
        await table.stop()
        await cli(f"move {target}", table.db)
        assert await cli(f"export {table.id}", target) == await cli(f"export {table.id}", table.db)
        table.db = target
        await table.start()
        back = await table.enter(ana.first["token"])
        assert await back.do("roll d20", "once") == ack
        assert (await back.do("roll d20"))["seq"] == back.first["seq"] + 1
    await table.stop()


@pytest.mark.parametrize("line", ["new", "sessions", "verify tale", "backup all.db", "demo"])
async def test_a_database_that_is_away_is_named_without_its_password(cli, line):
    away = f"127.0.0.1:{free_port()}/tales"
    assert f"gm@{away}" in await cli(line, f"postgresql://gm:{PASSWORD}@{away}", status=1)


def test_servers_that_start_together_make_one_first_session(postgres_url, tmp_path):
    open_store(postgres_url).close()
    with ExitStack() as stack, psycopg.connect(postgres_url) as db:
        # So each finds the store empty, and neither can finish a session until both have begun.
        db.execute("LOCK tabletale.tokens IN SHARE MODE")
        servers = [stack.enter_context(closing(Serve(postgres_url, tmp_path))) for _ in range(2)]
        wait_until(lambda: len(sql(postgres_url, "SELECT 1 FROM pg_locks WHERE NOT granted")) == 2)
        db.commit()
        first, second = (server.ready()["sessions"] for server in servers)
    assert first[0]["gm_token"] == second[0]["gm_token"]
    assert sql(postgres_url, "SELECT id FROM tabletale.sessions") == [(first[0]["session"],)]


@pytest.mark.parametrize(
    "line", ["serve", "move new.db", "backup", "restore", "import", "verify", "export", "replay"]
)
@pytest.mark.parametrize("url", [f"gm:{PASSWORD}@db/tales", f"gm@db/tales?password={PASSWORD}"])
async def test_a_url_in_the_wrong_place_is_refused_without_its_password(cli, capsys, line, url):
    open_store("game.db").close()
    assert run([*line.split(), f"postgresql://{url}", "--db", "game.db"])
    told = "".join(capsys.readouterr())
    assert PASSWORD not in told
    assert "not a postgresql:// address" not in told
