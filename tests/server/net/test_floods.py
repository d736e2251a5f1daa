"""Large frames, and floods of small ones, cost the server no more than their limits."""

import asyncio

import pytest

from tabletale.server.net.inbox import SLICE_BYTES, Inbox
from tabletale.server.ops.limits import Limits
from tests.server.processes import enter_and_stall
from tests.serving import eventually


def watch_parser(monkeypatch):
    """Gives all the bytes that the server parses from now on."""
    parsed, parse = bytearray(), Inbox._parse
    monkeypatch.setattr(
        Inbox, "_parse", lambda self, data: parsed.extend(data) or parse(self, data)
    )
    return parsed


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
    flooder, flood = await table.spectator(), frame * 5000
    parsed = watch_parser(monkeypatch)
    flooder.socket.transport.pause_reading()
    flooder.socket.transport.write(flood)
    while (before := len(parsed)) < len(flood):
        await asyncio.sleep(0)
        assert len(parsed) - before <= SLICE_BYTES


async def test_a_flood_of_bad_frames_is_read_no_faster_than_its_limit(table, monkeypatch):
    clock = [0]
    monkeypatch.setattr("tabletale.server.net.inbox.now", lambda: clock[0])
    await table.start(rate=5, flood=2, burst_seconds=1)
    gm, flooder = await table.gm(), await table.spectator()
    refusals = table.server.hosting.runtime.counters.refusals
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
    parsed = watch_parser(monkeypatch)
    flooder.socket.transport.write(b"\x01\x80\0\0\0\0" + frame * 5000)
    await eventually(lambda: parsed)
    for _ in range(5):
        assert (await gm.do("roll d6"))["type"] == "ack"
    assert 0 < parsed.count(frame) <= SLICE_BYTES // len(frame)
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
    await eventually(lambda: table.server.hosting.runtime.counters.slow_readers)
    flooder.abort()
