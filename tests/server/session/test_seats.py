import pytest

from tabletale.domain.kernel.audience import Seat
from tabletale.protocol.links import parse_link


async def test_the_invite_needs_a_name_and_gives_a_seat_with_its_own_token(table):
    assert (await table.enter(table.made["invite_token"])).first["code"] == "name_needed"
    ana = await table.player("Ana")
    assert (await table.player("ana")).first["code"] == "name_taken"
    await table.start()
    again = await table.enter(ana.first["token"])
    assert (again.first["seat"], again.first["seq"]) == (ana.first["seat"], 2)


async def test_a_repeated_join_secret_returns_the_same_seat_until_it_is_reissued(table):
    first = await table.player("Ana", join="secret")
    assert (await table.player("Ana", join="secret")).first["token"] == first.first["token"]
    await table.start()
    assert (await table.player("Ana", join="secret")).first["token"] == first.first["token"]
    await (await table.gm()).do("reissue Ana")
    assert (await table.player("Ana", join="secret")).first["code"] == "name_taken"
    await table.start()
    assert (await table.player("Ana", join="secret")).first["code"] == "name_taken"


async def test_a_token_opens_only_its_own_session(table):
    other = table.made["gm_token"]
    await table.new()
    for token in other, "", "é", table.server.host_link.token:
        wire = await table.enter(token)
        assert (await wire.closed())["code"] == "bad_token"
    lost = await table.dial(url=f"ws://127.0.0.1:{table.server.port}/ws/no%20such%FF")
    assert (await lost.hello(other))["code"] == "unknown_session"


async def test_an_invitation_is_acknowledged_with_its_link(table):
    gm = await table.gm()
    ack = await gm.do("invite Ben", id="x")
    ben = await table.enter(parse_link(ack["link"]).token)
    assert ben.view["you"]["name"] == "Ben"
    assert await gm.do("invite Ben", id="x") == ack


@pytest.mark.parametrize("line", ["remove Ana", "reissue Ana"])
async def test_a_revoked_link_is_told_why_and_stops_working_at_once(table, line):
    gm, ana = await table.gm(), await table.player("Ana")
    phone = await table.enter(ana.first["token"])
    await gm.do(line)
    for wire in ana, phone:
        last = await wire.closed()
        assert (last["type"], last["id"], last["code"]) == ("refused", None, "link_revoked")
    await gm.until(online=["s1"])
    assert (await table.enter(ana.first["token"])).first["code"] == "bad_token"
    await table.start()
    assert (await table.enter(ana.first["token"])).first["code"] == "bad_token"


async def test_removing_a_seat_replaces_the_invite(table):
    gm, _ = await table.gm(), await table.player("Eve")
    invite = parse_link((await gm.do("remove Eve"))["link"])
    assert (await table.player("Eve")).first["code"] == "bad_token"
    assert (await table.enter(invite.token, name="Ana")).first["type"] == "welcome"


async def test_a_gm_who_reissues_their_own_link_gets_it_before_the_door_closes(table):
    gm = await table.gm()
    link = parse_link((await gm.do("reissue GM"))["link"])
    assert (await gm.closed())["code"] == "link_revoked"
    assert (await table.enter(link.token)).first["role"] == "gm"


async def test_a_spectator_watches_and_can_do_nothing(table):
    gm, watcher = await table.gm(), await table.spectator()
    assert (await watcher.do("say boo"))["code"] == "forbidden"
    await gm.do("say hello")
    assert (await watcher.until(type="entry"))["seq"] == 2
    await gm.do("reissue spectator")
    assert (await watcher.closed())["code"] == "link_revoked"


async def test_only_the_gm_is_given_the_links_of_others(table):
    gm, ana, watcher = await table.gm(), await table.player("Ana"), await table.spectator()
    assert set((await gm.ask("links"))["links"]) == {"s1", "s2", "invite", "spectator"}
    assert set((await ana.ask("links"))["links"]) == {"s2"}
    assert set((await watcher.ask("links"))["links"]) == {"spectator"}


def test_a_second_gm_is_given_no_link_but_their_own(world):
    world.player("Ana")
    links = world.journal.tokens.links_for(Seat("s2", "Ana", "gm"))
    assert set(links) == {"s2"}


async def test_a_dead_socket_does_not_evict_the_live_one(table):
    gm, first = await table.gm(), await table.player("Ana")
    second = await table.enter(first.first["token"])
    await first.socket.close()
    assert (await second.do("say still here"))["type"] == "ack"
    assert (await table.spectator()).first["online"] == ["s1", "s2"]
    await second.socket.close()
    await gm.until(online=["s1"])
    assert [f["online"] for f in gm.frames if f["type"] == "presence"] == [["s1", "s2"], ["s1"]]


async def test_a_seat_has_a_limited_number_of_sockets(table):
    await table.start(connections_per_seat=2)
    wires = [await table.gm() for _ in range(3)]
    assert [wire.first.get("code") for wire in wires] == [None, None, "too_many_sockets"]
