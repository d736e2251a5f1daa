import asyncio
from dataclasses import replace

import pytest

from tabletale.client import Disconnected, Refused, feed
from tabletale.client.proxies import is_loopback


async def words(entries, count):
    """The next so many things said."""
    said = []
    while len(said) < count:
        said += [e["words"] for e in (await anext(entries)).events if e["type"] == "said"]
    return said


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_lines_and_maps_are_acknowledged_with_their_events(sit, encoding):
    gm = await sit("gm", encoding=encoding)
    typed = await gm.send("say héllo")
    mapped = await gm.send({"type": "roll", "dice": "2d1+3"})
    assert (typed.seq, typed.events[0]["text"]) == (2, "GM: héllo")
    assert (mapped.seq, mapped.events[0]["total"], gm.seq) == (3, 5, 3)


async def test_a_line_that_is_a_query_gets_a_result(sit):
    gm = await sit("gm")
    reply = await gm.send("help roll")
    assert reply.seq is None
    assert reply.result == await gm.query({"type": "help", "topic": "roll"})
    assert "4d6D1" in reply.result["text"]


async def test_a_refusal_has_a_code_and_the_client_goes_on(sit):
    ana = await sit("invite", name="Ana")
    with pytest.raises(Refused, match="Only the GM") as refusal:
        await ana.send("invite Ben")
    assert refusal.value.code == "forbidden"
    assert (await ana.send("say sorry")).seq == 3


@pytest.mark.parametrize(
    "command",
    [
        "say \udc80",
        {"type": "say", "text": object()},
        {"type": "roll", "dice": 2**70},
        "say " + "x" * 100_000,
        "say " + "x" * 5_000_000,
    ],
    ids=["surrogate", "object", "number", "over the limit", "over the socket's limit"],
)
async def test_what_the_server_could_not_read_is_refused_and_not_resent(sit, command):
    ana = await sit("invite", name="Ana")
    with pytest.raises(Refused) as refusal:
        await ana.send(command)
    assert refusal.value.code == "bad_frame"
    assert (await ana.send("say still here")).seq == 3


async def test_the_view_and_presence_follow_the_table(sit):
    gm = await sit("gm")
    ana = await sit("invite", name="Ana")
    seat = await gm.until(lambda view: view["seats"].get(ana.seat))
    assert (seat["name"], ana.role) == ("Ana", "player")
    assert gm.view == (await sit("gm")).view
    await gm.until(lambda _: gm.online == {gm.seat, ana.seat})
    await ana.close()
    await gm.until(lambda _: gm.online == {gm.seat})


async def test_an_invite_gives_a_link_that_works(sit):
    link = (await (await sit("gm")).send("invite Ben")).link
    assert (await sit(link)).view["you"]["name"] == "Ben"


async def test_a_join_secret_returns_to_the_same_seat(sit):
    first = await sit("invite", name="Ana", join="mine")
    again = await sit("invite", name="Ana", join="mine")
    assert (again.seat, again.link) == (first.seat, first.link)
    with pytest.raises(Disconnected, match="name Ana is taken"):
        await sit("invite", name="Ana")


async def test_wrong_links_are_told_apart(sit, table):
    link = (await sit("gm")).link

    async def code(link):
        with pytest.raises(Disconnected) as error:
            await sit(link)
        return error.value.code

    assert await code("nonsense") == "bad_link"
    assert await code(replace(link, token="wrong")) == "bad_token"
    assert await code("invite") == "name_needed"
    assert await code(replace(link, base=link.base + "/elsewhere")) == "unreachable"
    await table.stop()
    assert await code(link) == "unreachable"


async def test_a_removed_seat_stops_with_the_reason(sit):
    gm, ana = await sit("gm"), await sit("invite", name="Ana")
    await gm.send("remove Ana")
    for waiting in (ana.until(lambda _: False), anext(ana.entries()), ana.send("say hm")):
        with pytest.raises(Disconnected, match="removed your seat"):
            await waiting
    assert ana.status == "closed"


async def test_a_gm_who_reissues_their_own_link_keeps_the_seat(sit):
    gm = await sit("gm")
    link = (await gm.send("reissue GM")).link
    assert (await gm.send("say still me")).seq == 3
    assert str(gm.link) == link


async def test_the_rate_limit_delays_commands_and_keeps_their_order(sit, table):
    await table.start(rate=20, burst_seconds=1)
    gm = await sit("gm")
    replies = await asyncio.gather(*(gm.send(f"say {n}") for n in range(26)))
    assert [reply.seq for reply in replies] == list(range(2, 28))


async def test_entries_start_anywhere_outlast_the_window_and_end_on_close(sit, monkeypatch):
    monkeypatch.setattr(feed, "WINDOW", 4)
    gm = await sit("gm")
    for n in range(70):
        await gm.send(f"say {n}")
    assert await words(gm.entries(), 70) == [str(n) for n in range(70)]
    assert (await anext(gm.entries(0))).events[0]["type"] == "opened"
    assert await words((await sit("spectator", after=69)).entries(), 2) == ["68", "69"]
    await gm.close()
    assert [entry.seq async for entry in gm.entries(69)] == [70, 71]


async def test_a_proxy_in_the_environment_is_not_used_for_loopback(sit, proxy, monkeypatch):
    proxy.go_down()
    monkeypatch.setenv("ws_proxy", proxy.link("gm").base)
    monkeypatch.setenv("no_proxy", "")
    assert (await sit("gm")).status == "connected"
    assert is_loopback("ws://[::1]:1/")
    assert is_loopback("ws://localhost/")
    assert not is_loopback("wss://localhost.example.org/")


async def test_a_reader_who_is_behind_never_gets_what_was_taken_down(sit):
    gm, ana = await sit("gm"), await sit("invite", name="Ana")
    await ana.send("say first")
    said, rolled = await ana.send("say RUDE"), await ana.send("roll 7 # RUDE")
    await gm.sync()
    entries = gm.entries(said.seq - 2)
    assert (await anext(entries)).events[0]["text"] == "Ana: first"
    await gm.send(f"take down {said.seq}")
    await gm.send(f"take down {rolled.seq}")
    later = [(await anext(entries)).events[0] for _ in range(3)]
    assert later[0]["text"] == "Ana rolls 7"
    assert [event["entry"] for event in later[1:]] == [said.seq, rolled.seq]
    await entries.aclose()
