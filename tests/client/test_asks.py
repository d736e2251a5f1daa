"""Asking for a seat from a program and from a terminal."""

import asyncio

import pytest

from tabletale.client import Ask, Disconnected, Waiting, connect
from tabletale.client.terminal.login import seated
from tabletale.client.terminal.saved_seats import SavedSeats
from tabletale.client.terminal.shell import Shell
from tabletale.client.terminal.toolbar import toolbar
from tabletale.protocol.links import parse_link
from tests.client.running import tabletale
from tests.serving import eventually


@pytest.fixture
async def gm(sit):
    """At a table where Ana and Ben have seats, and are not here."""
    gm = await sit("gm")
    await gm.send("invite Ana")
    await gm.send("invite Ben")
    return gm


async def seat_by(link, **options):
    async with connect(link, **options) as client:
        return client.seat


async def test_a_program_waits_through_a_restart(table, gm):
    told = []
    invite = table.made["links"]["invite"]
    asking = asyncio.create_task(seat_by(invite, seat="ana", on_waiting=told.append))
    await eventually(lambda: gm.asks and told)
    code = told[0].code
    assert (told[0], gm.asks) == (Waiting(code, "Ana", True), (Ask(code, "s2", "Ana"),))
    await table.start()
    told.clear()
    await eventually(lambda: told)
    await gm.send(f"let in {code}")
    assert await asking == "s2"


async def test_a_lost_welcome_loses_no_seat(gm, proxy):
    asking = asyncio.create_task(seat_by(proxy.link("invite"), seat="Ana"))
    (ask,) = await gm.until(lambda _: gm.asks)
    proxy.drop_first(b"welcome")
    await gm.send(f"let in {ask.code}")
    assert (await asking, proxy.dropped) == ("s2", 1)


async def test_a_program_that_gives_up_ends_its_ask(table, gm):
    asking = asyncio.create_task(seat_by(table.made["links"]["invite"], seat="Ana"))
    await gm.until(lambda _: gm.asks)
    asking.cancel()
    await eventually(lambda: not gm.asks)


async def log_in(table, *answers, notes, name=None, seat=None):
    left = list(answers)

    async def ask(question):
        return left.pop(0)

    invite = parse_link(table.made["links"]["invite"])
    options = {"ask": ask if answers else None, "note": notes.append, "seat": seat}
    async with seated(invite, name, SavedSeats(), **options) as client:
        return client.seat


@pytest.mark.parametrize("answers", [["2"], ["ben", "1"]])
async def test_the_terminal_offers_the_seats_and_remembers_the_one_given(table, gm, answers):
    notes = []
    asking = asyncio.create_task(log_in(table, *answers, notes=notes))
    (ask,) = await gm.until(lambda _: gm.asks)
    assert "  2  I am Ben" in notes
    assert f"Your code is {ask.code[:3]} {ask.code[3:]}." in notes[-1]
    await gm.send(f"let in {ask.code}")
    assert await asking == await log_in(table, notes=notes) == "s3"


async def test_a_terminal_that_is_turned_away_or_cancels_keeps_nothing(table, gm):
    invite = parse_link(table.made["links"]["invite"])
    with pytest.raises(Disconnected, match="give --seat: Ana"):
        await log_in(table, notes=[], name="Ana")
    asking = asyncio.create_task(log_in(table, notes=[], seat="Ana"))
    (ask,) = await gm.until(lambda _: gm.asks)
    await gm.send(f"turn away {ask.code}")
    with pytest.raises(Disconnected, match="did not let you"):
        await asking
    asking = asyncio.create_task(log_in(table, notes=[], seat="Ana"))
    await gm.until(lambda _: gm.asks)
    asking.cancel()
    await asyncio.wait([asking])
    assert SavedSeats().seats(invite) == []


async def test_play_asks_again_for_a_seat_whose_link_was_replaced(table, gm):
    invite = table.made["links"]["invite"]
    await log_in(table, notes=[], name="Cal")
    await gm.send("reissue Cal")
    playing = asyncio.create_task(tabletale("play", invite, "--seat", "Cal", typed=b"say Back\n"))
    (ask,) = await gm.until(lambda _: gm.asks)
    await gm.send(f"let in {ask.code}")
    ran = await playing
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "Cal: Back")
    assert f"Your code is {ask.code[:3]} {ask.code[3:]}." in ran.err


async def test_a_bare_let_in_admits_just_those_who_were_shown_with_no_doubt(table, gm):
    async def arrives(seat):
        count = len(gm.asks)
        await table.enter(table.made["invite_token"], seat=seat, join=f"a long secret, no. {count}")
        await gm.until(lambda _: len(gm.asks) > count)

    await gm.send("invite Cal")
    for seat in "Ana", "Ben", "Ben":
        await arrives(seat)
    lines = []
    shell = Shell(gm, lambda shown: lines.extend(map(str, shown)), lambda *why: lines.extend(why))
    await shell.recap()
    assert sum("Careful: someone else asks" in line for line in lines) == 2
    assert "At the door: Ana" in str(toolbar(gm.view, gm.status, gm.online, 99, gm.asks)[-1])
    await arrives("Cal")
    await shell.run_line("let in")
    await gm.until(lambda _: len(gm.asks) == 3)
    assert [ask.name for ask in gm.asks] == ["Ben", "Ben", "Cal"]
