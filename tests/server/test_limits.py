"""Past each limit comes a clear refusal, and the table plays on."""

import asyncio
import gc
import weakref

import pytest

from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.table.seats import MAX_SEATS
from tabletale.server import door, gate, inbox
from tabletale.server.gate import Gate, address_of
from tabletale.server.limits import Limits
from tests.server.processes import enter_and_stall
from tests.serving import eventually


async def test_the_defaults_seat_32_with_16_sockets_each_from_one_address(table):
    await table.start(rate=Limits.rate)
    for n in range(32):
        token = (await table.player(f"Player {n}")).first["token"]
        more = await asyncio.gather(*(table.enter(token) for _ in range(15)))
        assert {wire.first["type"] for wire in more} == {"welcome"}


def test_a_full_table_says_so(world):
    ears = [world.player(f"Player {n}") for n in range(MAX_SEATS)]
    assert ears[-2].frames[0]["type"] == "welcome"
    assert ears[-1].frames[0]["code"] == "table_full"


def test_spectators_have_a_limit_of_their_own(world):
    world.load(spectators=2)
    firsts = [world.enter("spectator").frames[0] for _ in range(3)]
    assert [first.get("code") for first in firsts] == [None, None, "too_many_sockets"]


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_a_connection_too_many_is_told_to_come_back(table, limit):
    await table.start(rate=30, **{limit: 2})
    gm, other = await table.gm(), await table.gm()
    refused = await (await table.dial()).closed()
    assert (refused["code"], refused["retry"]) == ("rate_limited", True)
    assert "2 connections" in refused["message"]
    await other.socket.close()
    await gm.sync()
    assert (await table.gm()).first["type"] == "welcome"


async def test_silent_connections_past_the_limit_are_dropped(table, monkeypatch):
    monkeypatch.setattr(door, "TURNING_AWAY", 0)
    await table.start(connections=1, hello_seconds=600)
    gm = await table.gm()
    reader, writer = await asyncio.open_connection("127.0.0.1", table.server.port)
    assert await reader.read() == b""
    writer.close()
    assert (await gm.do("say still here"))["type"] == "ack"


async def test_joins_from_one_address_are_counted_over_all_sessions(table, still_clock):
    await table.start(rate=30, joins_per_address=2)
    await table.player("Ana")
    await table.new()
    ben = await table.player("Ben", join="a-secret")
    assert (await table.player("Cy")).first["code"] == "rate_limited"
    assert (await table.player("Ben", join="a-secret")).first["seat"] == ben.first["seat"]
    still_clock.now += 1000
    assert (await table.player("Cy")).first["type"] == "welcome"


async def test_a_rate_of_0_lifts_the_limits_on_one_address(table):
    await table.start(rate=0, joins_per_address=1, connections_per_address=1)
    for name in "Ana", "Ben", "Cy":
        assert (await table.player(name)).first["type"] == "welcome"


async def test_guessing_stops_reaching_the_database_and_locks_no_table_out(table, still_clock):
    asleep = table.made
    await table.new()
    await table.start(wrong_tokens=3)
    base = f"ws://127.0.0.1:{table.server.port}"
    codes = []
    for path in "/host", "/ws/nowhere", f"/ws/{table.id}", f"/ws/{table.id}", "/host":
        codes.append((await (await table.dial(url=base + path)).hello("wrong"))["code"])
    assert codes == ["bad_token", "unknown_session", "bad_token", "rate_limited", "rate_limited"]
    assert (await table.gm()).first["type"] == "welcome"
    table.made = asleep
    assert (await table.gm()).first["code"] == "rate_limited"
    still_clock.now += 1000
    assert (await table.gm()).first["type"] == "welcome"


def test_addresses_are_limited_apart_and_only_so_many_are_remembered(monkeypatch):
    monkeypatch.setattr(gate, "REMEMBERED", 2)
    guarded = Gate(Limits(joins_per_address=1), lambda: 0)
    guarded.join("a")
    guarded.join("b")
    with pytest.raises(Refusal):
        guarded.join("a")
    guarded.join("c")
    guarded.join("b")


def test_an_ipv6_network_is_one_address():
    assert address_of("2001:db8::1") == address_of("2001:db8::2%eth0") != address_of("2001:db9::1")
    assert address_of("::ffff:192.0.2.1") == "192.0.2.1"


async def test_only_a_gm_or_the_host_can_make_the_server_hold_a_large_frame(table):
    large = "x" * (Limits.oversize_bytes + 1)
    for wire in await table.dial(), await table.player("Ana"), await table.spectator():
        await wire.socket.send(large)
        await wire.socket.wait_closed()
        assert wire.socket.close_code == 1009
    host = await table.dial(url=f"ws://127.0.0.1:{table.server.port}/host")
    await host.hello(table.server.host_link.token)
    for wire in await table.gm(), host:
        await wire.socket.send(large)
        assert "not JSON" in (await wire.until(type="refused"))["message"]


EMPTY_TEXT, EMPTY_PING = b"\x81\x80\0\0\0\0", b"\x89\x80\0\0\0\0"


@pytest.mark.parametrize("frame", [EMPTY_TEXT, EMPTY_PING])
async def test_a_flood_is_parsed_a_little_in_each_turn_of_the_loop(table, monkeypatch, frame):
    flooder, parsed = await table.spectator(), []
    monkeypatch.setattr(door.Connection, "process_event", lambda self, event: parsed.append(event))
    flooder.socket.transport.pause_reading()
    flooder.socket.transport.write(frame * 5000)
    while (before := len(parsed)) < 5000:
        await asyncio.sleep(0)
        assert len(parsed) - before <= inbox.SLICE_BYTES // len(frame) + 1


async def test_a_flood_of_bad_frames_is_read_no_faster_than_its_limit(table, monkeypatch):
    clock = [0]
    monkeypatch.setattr("tabletale.server.sockets.now", lambda: clock[0])
    await table.start(rate=5, flood=2, burst_seconds=1)
    gm, flooder = await table.gm(), await table.spectator()
    refusals = table.server.hosting.runtime.tally.refusals
    flooder.socket.transport.write(EMPTY_TEXT * 5000)
    for read in 9, 19:
        await eventually(lambda read=read: refusals["bad_frame"] >= read)
        assert (await gm.do("roll d6"))["type"] == "ack"
        assert refusals["bad_frame"] == read
        clock[0] += 1000


@pytest.mark.parametrize("frame", [EMPTY_PING, b"\x8a\x80\0\0\0\0", b"\0\x80\0\0\0\0"])
async def test_a_flood_of_pings_pongs_or_fragments_is_read_slowly(table, monkeypatch, frame):
    await table.start(rate=5, flood=2, burst_seconds=1)
    gm, flooder = await table.gm(), await table.spectator()
    parsed, parse = [], inbox.Inbox._hand_over
    monkeypatch.setattr(
        inbox.Inbox, "_hand_over", lambda self, data: parsed.append(data) or parse(self, data)
    )
    flooder.socket.transport.write(b"\x01\x80\0\0\0\0" + frame * 5000)
    await eventually(lambda: parsed)
    for _ in range(5):
        assert (await gm.do("roll d6"))["type"] == "ack"
    assert sum(map(len, parsed)) <= inbox.SLICE_BYTES
    flooder.socket.transport.abort()


async def test_a_socket_that_was_slowed_is_read_again(table):
    await table.start(rate=500, flood=1, burst_seconds=1)
    gm = await table.gm()
    for _ in range(4):
        gm.socket.transport.write(EMPTY_PING * 150)
        assert (await gm.do("roll d6"))["type"] == "ack"


async def test_a_client_that_pings_and_never_reads_is_cut_off(table):
    await table.start(unsent_bytes=10_000)
    link = table.made["links"]["spectator"]
    flooder = (await enter_and_stall(link, table.server.port)).socket.transport
    flooder.write((b"\x89\xfd\0\0\0\0" + bytes(125)) * 100_000)
    await eventually(lambda: table.server.hosting.runtime.tally.slow_readers)
    flooder.abort()


def test_spectators_share_a_rate_as_well_as_having_their_own(world):
    world.load(rate=1, burst_seconds=1, flood=2)
    answers = [world.enter("spectator").do("options") for _ in range(3)]
    assert [answer.get("code") for answer in answers] == [None, None, "rate_limited"]
    assert world.enter().do("options")["type"] == "result"


def test_a_seat_has_one_heavy_query_at_work_and_those_of_a_closed_socket_lapse(world):
    gm, ana = world.enter(), world.player("Ana")
    for _ in range(20):
        ana.post("history")
    gm.post("history")
    world.step()
    world.step()
    assert (len(ana.heard("result")), len(gm.heard("result"))) == (1, 1)
    world.session.part(ana.guest)
    world.step()
    assert not world.steps


async def test_an_idle_session_is_freed_with_all_that_it_held(table):
    await table.start(idle_seconds=0.05)
    ana = await table.player("Ana", after=0)
    await ana.do("roll d6")
    await ana.ask("history")
    session = weakref.ref(await table.server.sessions.get(table.id))
    room, journal = weakref.ref(session()._room), weakref.ref(session()._journal)
    gc.disable()  # A busy server seldom makes a full collection.
    try:
        await ana.socket.close()
        await eventually(lambda: not table.server.sessions)
        await eventually(lambda: session() is journal() is None)
    finally:
        gc.enable()
    await eventually(lambda: gc.collect() >= 0 and room() is None)
