"""Asking for a seat with the invite, and the owner's answer."""

import json

import pytest

from tabletale.data.store.failures import StoreFailure
from tabletale.protocol.frames import Hello
from tabletale.protocol.links import parse_link
from tests.server.stepping import FakeConnection
from tests.serving import accepted

SECRET, ANOTHER = "ana's own long secret", "a stranger's long secret"


@pytest.fixture
async def tokens(table):
    """Those of Ana and Ben, who have seats and are not here."""
    gm = await table.gm()
    links = {name: (await gm.do(f"invite {name}"))["link"] for name in ("Ana", "Ben")}
    await gm.socket.close()
    return {name: parse_link(link).token for name, link in links.items()}


async def ask(table, seat="Ana", secret=SECRET, **fields):
    return await table.enter(table.made["invite_token"], seat=seat, join=secret, **fields)


def code(wire):
    return wire.first["code"]


async def shown(gm, count):
    while len((frame := await gm.until(type="asks"))["asks"]) != count:
        pass
    return frame["asks"]


async def test_the_invite_lists_the_seats_that_can_be_asked_for(table, tokens):
    ana, ben = {"id": "s2", "name": "Ana"}, {"id": "s3", "name": "Ben"}
    assert (await table.enter(table.made["invite_token"])).first["seats"] == [ana, ben]
    taken = (await table.player(" ana ")).first
    assert (taken["code"], taken["seats"]) == ("name_taken", [ana])
    assert "ask for it" in taken["message"]
    assert "seats" not in (await table.player("GM")).first
    assert "seats" not in (await table.enter("wrong", seat="Ana", join=SECRET)).first


@pytest.mark.parametrize("seat", ["GM", "s1", "s0", "spectator", "invite", "Cal", "An"])
async def test_no_other_seat_can_be_asked_for(table, tokens, seat):
    assert (await (await ask(table, seat)).closed())["code"] == "no_such_seat"


@pytest.mark.parametrize("secret", [None, "", "short"])
async def test_an_ask_needs_a_secret_that_cannot_be_guessed(table, tokens, secret):
    assert (await ask(table, secret=secret)).first["code"] == "bad_frame"


async def test_one_entry_lets_everyone_in_and_is_never_undone(table, tokens):
    ana, ben = await ask(table, "ana"), await ask(table, "s3", ANOTHER, encoding="msgpack")
    assert (ana.first["name"], ana.first["gm_online"]) == ("Ana", False)
    gm = await table.gm()
    assert gm.first["asks"] == [
        {"code": code(ana), "seat": "s2", "name": "Ana"},
        {"code": code(ben), "seat": "s3", "name": "Ben"},
    ]
    await ana.until(type="waiting", gm_online=True)
    await accepted(gm, "spawn goblin")
    line = f"let in {code(ana)[:3]} {code(ana)[3:]}, {code(ben)}"
    ack = await gm.do(line, "once")
    assert gm.events[-1]["text"] == "The GM lets Ana and Ben back in."
    assert (await ana.until(type="welcome"))["token"] == tokens["Ana"]
    assert (await ben.until(type="welcome"))["token"] == tokens["Ben"]
    assert await shown(gm, 0) == []
    assert await gm.do(line, "once") == ack
    await accepted(gm, "undo")
    await accepted(ana, "say Back")
    told = {entry["seq"]: entry for entry in (await ana.ask("history"))["entries"]}
    assert not told[ack["seq"]].get("void")
    assert (await gm.ask("verify"))["ok"]
    log = (await gm.ask("export"))["data"]
    assert "readmitted" in log
    assert not [each for each in (SECRET, f'"{code(ana)}"', *tokens.values()) if each in log]


async def test_an_asker_gets_nothing_of_the_game_and_can_do_nothing(table, tokens):
    gm, ana = await table.gm(), await ask(table, after=0)
    await accepted(gm, "say A secret")
    for line in "say Hello", "history", "links", f"let in {code(ana)}":
        assert (await ana.do(line))["code"] == "not_seated"
    await ana.send(type="hello", token=tokens["Ana"])
    assert (await ana.read())["code"] == "bad_frame"
    assert {frame["type"] for frame in ana.frames} == {"waiting", "refused"}
    assert (await table.spectator()).first["online"] == ["s1"]


async def test_only_the_owner_sees_asks_and_answers_them(table, tokens):
    gm = await table.gm()
    await accepted(gm, "promote Ben")
    before, asker = await table.enter(tokens["Ben"]), await ask(table)
    await shown(gm, 1)
    after = await table.enter(tokens["Ben"])
    for line in "let in", f"let in {code(asker)} confirm", f"turn away {code(asker)}":
        assert (await before.do(line))["code"] == "forbidden"
    assert (await before.do({"type": "readmit", "seats": ["s2"]}))["code"] == "unknown_command"
    assert code(asker) not in json.dumps(before.frames + after.frames)


async def test_a_doubtful_ask_needs_confirming_and_its_rival_is_turned_away(table, tokens):
    gm, stranger = await table.gm(), await ask(table, secret=ANOTHER)
    ben, ana = await ask(table, "Ben", "ben's own long secret"), await ask(table)
    assert [row.get("doubts") for row in await shown(gm, 3)] == [["rival"], None, ["rival"]]
    assert (await gm.do(f"let in {code(ben)}, {code(stranger)}"))["code"] == "confirm_needed"
    assert (await gm.do(f"let in {code(ana)}, {code(stranger)} confirm"))["code"] == "bad_command"
    assert (await gm.do("let in Ben"))["code"] == "not_waiting"
    await ana.socket.close()
    await accepted(gm, f"let in {code(ana)} confirm")
    assert (await stranger.closed())["code"] == "turned_away"
    assert [row["name"] for row in await shown(gm, 1)] == ["Ben"]
    assert (await ask(table, secret=ANOTHER)).first["code"] == "turned_away"
    assert (await ask(table)).first["token"] == tokens["Ana"]


async def test_doubts_follow_the_seat_and_its_other_devices_keep_working(table, tokens):
    gm, asker = await table.gm(), await ask(table)
    await shown(gm, 1)
    laptop = await table.enter(tokens["Ana"])
    assert (await shown(gm, 1))[0]["doubts"] == ["online"]
    await accepted(gm, "promote Ana")
    assert (await shown(gm, 1))[0]["doubts"] == ["online", "gm"]
    await accepted(gm, f"let in {code(asker)} confirm")
    await laptop.until(type="entry", seq=(await asker.until(type="welcome"))["seq"])
    await accepted(laptop, "say Still here")


async def test_an_ask_survives_a_restart_and_a_sleep_and_reissue_mends_a_mistake(table, tokens):
    first = await ask(table)
    await table.start()
    gm, again = await table.gm(), await ask(table)
    assert code(again) == code(first)
    await shown(gm, 1)
    await again.socket.close()
    assert (await shown(gm, 1))[0]["away"]
    await accepted(gm, f"let in {code(first)}")
    await table.start()
    assert (await ask(table)).first["token"] == tokens["Ana"]
    await accepted(await table.gm(), "reissue Ana")
    assert (await ask(table)).first["type"] == "waiting"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("turn away {}", "turned_away"),
        ("reissue invite", "bad_token"),
        ("remove Ana keep_invite", "ask_ended"),
    ],
)
async def test_what_ends_an_ask(table, tokens, line, why):
    gm, ana = await table.gm(), await ask(table)
    await gm.do(line.format(code(ana)))
    assert (await gm.do(f"let in {code(ana)} confirm"))["code"] == "not_waiting"
    assert (await ana.closed())["code"] == why


async def test_a_hello_with_the_secret_and_no_seat_cancels(table, tokens):
    gm, ana = await table.gm(), await ask(table)
    await shown(gm, 1)
    assert (await ask(table, seat=None)).first["code"] == "name_needed"
    assert (await ana.closed())["code"] == "ask_ended"
    await shown(gm, 0)


async def test_an_ask_expires(table, tokens):
    await table.start(ask_seconds=0.1)
    assert "in time" in (await (await ask(table)).closed())["message"]


async def test_asks_count_against_their_address(table, tokens, still_clock):
    await table.start(rate=30, joins_per_address=2)
    wires = [await ask(table, secret=f"{SECRET} {n}") for n in range(3)]
    assert [wire.first["type"] for wire in wires] == ["waiting", "waiting", "refused"]
    assert wires[2].first["code"] == "rate_limited"


class Asker(FakeConnection):
    def __init__(self, world, secret, address):
        connect = world.session.connect
        world.session.connect = lambda raw, hello: connect(raw, hello, address)
        super().__init__(
            world, Hello(world.store.tokens(world.id)["invite"], join=secret, seat="s2")
        )
        del world.session.connect


def test_a_flood_of_asks_pushes_out_only_its_own_and_writes_nothing(world):
    world.player("Ana")
    world.load(asks=5)
    gm, head, before = world.enter(), world.head, Asker(world, SECRET, "home")
    for n in range(200):
        Asker(world, f"{ANOTHER} {n}", "elsewhere")
    after = Asker(world, f"{SECRET} 2", "work")
    for n in range(200, 400):
        Asker(world, f"{ANOTHER} {n}", "elsewhere")
    assert len(world.timers) == 2
    for timer in [*world.timers]:
        timer()
    (frame,) = gm.heard("asks")
    codes = [row["code"] for row in frame["asks"]]
    assert (len(codes), world.head) == (5, head)
    assert codes[:2] == [before.frames[0]["code"], after.frames[0]["code"]]


def test_nobody_is_let_in_until_the_entry_is_on_disk(world):
    world.player("Ana")
    world.load()
    gm, ana = world.enter(), Asker(world, SECRET, "home")
    line = f"let in {ana.frames[0]['code']}"
    world.faults.append((StoreFailure("store_full", "The disk is full."), False))
    assert gm.do(line)["code"] == "unavailable"
    gm.post(line)
    assert not ana.heard("welcome")
    world.run()
    assert (ana.frames[-1]["type"], ana.owed) == ("welcome", 0)
    assert not world.session.is_idle
