"""Kills, signals, full disks and heavy reads, on real servers."""

import asyncio
import json
import signal
import sys
import threading
from contextlib import closing
from functools import partial

import pytest

from tabletale.data.store.location import open_reader
from tabletale.server.log.archive.log import stored_log
from tabletale.server.log.archive.verifying import verify
from tabletale.server.requests.history import ReadHistory
from tabletale.server.session.journal import Journal
from tests.server.killing import kill_repeatedly
from tests.server.processes import enter, enter_and_stall, served
from tests.serving import PATIENCE

LONG = "say " + "🎲" * 3900


def verified(db, session):
    with closing(open_reader(db)) as reader:
        verdict = verify(stored_log(reader, session))
    assert verdict["ok"], verdict["text"]
    return verdict["entries"]


async def test_kills_under_load_lose_nothing_that_was_acknowledged(tmp_path):
    seen = await kill_repeatedly(tmp_path / "game.db", kills=3, rulesets=("swill", "d20"))
    assert seen["acknowledged"] > 100
    assert seen["places with a picture and a map"] > 0
    assert seen["steps of travel"] > 8


@pytest.fixture
def on_hangup():
    """Sets what a server inherits for SIGHUP, whether or not the tests run under `nohup`."""
    if sys.platform == "win32":
        pytest.skip("Windows has no such signals to send.")
    before = signal.getsignal(signal.SIGHUP)
    yield partial(signal.signal, signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)


async def test_a_server_under_nohup_outlives_its_terminal(tmp_path, on_hangup):
    on_hangup(signal.SIG_IGN)
    async with served(tmp_path / "game.db") as (process, ready):
        link = ready["sessions"][0]["links"]["gm"]
        process.send_signal(signal.SIGHUP)
        gm = await enter(link)
        assert (await gm.do("roll d20"))["type"] == "ack"


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT", "SIGHUP"])
async def test_a_signal_stops_the_server_while_a_client_has_stalled(tmp_path, stop, on_hangup):
    on_hangup(signal.SIG_DFL)
    async with served(tmp_path / "game.db", log_level="error") as (process, ready):
        (made,) = ready["sessions"]
        gm = await enter(made["links"]["gm"])
        stalled = await enter_and_stall(made["links"]["spectator"], ready["port"])
        _, silent = await asyncio.open_connection("127.0.0.1", ready["port"])
        for _ in range(100):
            last = await gm.do(LONG)
        process.send_signal(signal.Signals[stop])
        # The stalled client never reads, so a server that waited for it would never stop.
        async with asyncio.timeout(15):
            assert await process.communicate() == (b"", b"")
        assert process.returncode == 0
        assert (await gm.closed())["code"] == "unavailable"
        stalled.socket.transport.abort()
        silent.close()
    assert verified(tmp_path / "game.db", made["session"]) == last["seq"]


async def fill(gm):
    """Talks until the disk says no, and gives the number of lines stored, and the refusal."""
    for stored in range(100):
        if (reply := await gm.do(LONG, id=f"line {stored}"))["type"] == "refused":
            return stored, reply
    pytest.fail("The disk never filled.")


async def test_a_full_disk_refuses_clearly_and_play_resumes_once_there_is_room(table):
    def allow_pages(count):
        pragma = f"PRAGMA max_page_count = {count}"
        return table.server.hosting.runtime.write(lambda store: store._db.execute(pragma).close())

    gm = await table.gm()
    await allow_pages(1)
    stored, refused = await fill(gm)
    assert (refused["code"], refused["retry"]) == ("unavailable", True)
    assert "disk is full" in refused["message"]
    assert len((await (await table.spectator()).ask("history"))["entries"]) == stored + 1
    await allow_pages(1_000_000)
    assert (await gm.do(LONG, id=refused["id"]))["seq"] == stored + 2
    assert len(gm.entries) == stored + 1
    assert verified(table.db, table.id) == stored + 2


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
async def test_writes_that_the_system_cuts_short_lose_nothing_and_are_logged(tmp_path):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    async with served(tmp_path / "game.db", log_format="json") as (process, ready):
        (made,) = ready["sessions"]
        gm = await enter(made["links"]["gm"])
        room = (tmp_path / "game.db-wal").stat().st_size + 100_000
        prlimit(process.pid, RLIMIT_FSIZE, (room, RLIM_INFINITY))
        stored, refused = await fill(gm)
        assert (refused["code"], refused["retry"]) == ("unavailable", True)
        assert json.loads(await process.stderr.readline())["level"] == "error"
        prlimit(process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        assert (await gm.do(LONG, id=refused["id"]))["seq"] == stored + 2
        await gm.socket.close()
    assert verified(tmp_path / "game.db", made["session"]) == stored + 2


@pytest.fixture
def release():
    event = threading.Event()
    yield event
    event.set()


async def test_play_goes_on_while_every_worker_is_held_by_heavy_reads(table, monkeypatch, release):
    monkeypatch.setattr(ReadHistory, "answer", lambda self, context: {"done": release.wait()})
    readers = [await table.player(f"Reader {n}") for n in range(8)]
    for reader in readers:
        await reader.send(type="query", id="slow", query={"type": "history"})
        await reader.sync()
    first = await readers[0].do("roll d6", id="again")
    assert await readers[0].do("roll d6", id="again") == first
    await (await table.gm(after=0)).until(seq=first["seq"])
    assert (await (await table.gm()).do("invent material Mud from=dirt,stone"))["type"] == "ack"
    async with asyncio.timeout(PATIENCE):
        await table.new()
    assert (await (await table.player("Ana")).do("say hi"))["type"] == "ack"
    release.set()
    assert (await readers[-1].until(id="slow"))["result"] == {"done": True}


async def test_play_goes_on_while_other_sessions_are_slow_to_load(table, monkeypatch, release):
    gm = await table.gm()
    first = await gm.do("roll d6", id="again")
    newcomers = []
    for _ in range(6):
        await table.new()
        newcomers.append((await table.dial(), table.made["gm_token"]))
    load = Journal.__init__
    monkeypatch.setattr(Journal, "__init__", lambda *given: release.wait() and load(*given))
    for waiting, token in newcomers:
        await waiting.send(type="hello", token=token)
    await gm.sync()
    assert await gm.do("roll d6", id="again") == first
    assert len((await gm.ask("history"))["entries"]) == 2
    release.set()
    assert (await waiting.read())["type"] == "welcome"
