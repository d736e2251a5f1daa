"""What one address may ask of the server."""

import asyncio

import pytest

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.net import admission, peers
from tabletale.server.net.admission import Admission, address_of
from tabletale.server.ops.limits import Limits


async def test_the_defaults_seat_32_with_16_sockets_each_from_one_address(table):
    await table.start(rate=Limits.rate)
    for n in range(32):
        token = (await table.player(f"Player {n}")).first["token"]
        more = await asyncio.gather(*(table.enter(token) for _ in range(15)))
        assert {wire.first["type"] for wire in more} == {"welcome"}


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
    monkeypatch.setattr(peers, "MAX_REFUSED", 0)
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
    monkeypatch.setattr(admission, "REMEMBERED", 2)
    guarded = Admission(Limits(joins_per_address=1), lambda: 0)
    guarded.join("a")
    guarded.join("b")
    with pytest.raises(Refusal):
        guarded.join("a")
    guarded.join("c")
    guarded.join("b")


def test_an_ipv6_network_is_one_address():
    assert address_of("2001:db8::1") == address_of("2001:db8::2%eth0") != address_of("2001:db9::1")
    assert address_of("::ffff:192.0.2.1") == "192.0.2.1"
