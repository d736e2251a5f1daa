"""What the pages say when a tunnel dies, and when the server does."""

import os
import signal
from functools import partial

import pytest
from playwright.async_api import expect

from tabletale.client import connect
from tabletale.protocol.links import parse_link
from tests.client.web.browsing import Host
from tests.client.web.evenings.group import link_in
from tests.server.reach.test_tunnel import number, pytestmark, stand_in  # noqa: F401

resource = pytest.importorskip("resource")

MOVED = "The players' address has changed"


@pytest.fixture
async def host(tmp_path, stand_in):  # noqa: F811
    stand_in("work offline work work")
    host = Host(tmp_path / "table.db")
    await host.start("--share")
    yield host
    await host.kill()


async def test_everyone_is_told_why_they_are_cut_off(host, person):
    links, first = host.ready["sessions"][0]["links"], host.ready["shared_url"]
    gm, ana = await person(), await person(on_phone=True)
    now = gm.page.get_by_role("region", name="Now")
    await gm.page.goto(links["gm"])
    await ana.join(links["invite"].replace(first, host.ready["url"]), "Ana")
    await gm.hears("Ana takes a seat")
    await expect(now).to_have_text("")

    os.kill(number("pid", first), signal.SIGKILL)
    await gm.sees("Players are cut off")
    await gm.sees(MOVED)
    await gm.look("moved")
    await gm.press("Show the new invite")
    assert parse_link(await link_in(gm, "Invite link")).base != first
    await gm.press("Back to the table")
    await expect(now).to_have_text("")

    await host.kill()
    await gm.sees("If its window is closed, start it again")
    await ana.sees("If the GM has sent a new invite, open that")
    await ana.look("lost")
    await host.start("--share")
    await gm.sees(MOVED)
    await gm.page.reload()
    await gm.press("Dismiss", now)
    await expect(now).to_have_text("")
    await expect(ana.page.get_by_role("region", name="Now")).to_have_text("")


async def test_the_hosts_invite_says_who_waits_and_when_it_leads_nowhere(host, person, stand_in):  # noqa: F811
    links, first = host.ready["sessions"][0]["links"], host.ready["shared_url"]
    gm, ana = await person(), await person(on_phone=True)
    invite = links["invite"].replace(first, host.ready["url"])
    async with connect(invite, name="Ana"):
        pass
    await gm.page.goto(host.ready["host"])
    await gm.press(f"Invite to {host.ready['sessions'][0]['title']}")
    await ana.page.goto(invite)
    await ana.press("I am Ana")
    await gm.sees("Open your table to let them in", gm.dialog)
    await gm.look("host-waiting")

    stand_in("offline " * 9)
    os.kill(number("pid", first), signal.SIGKILL)
    await gm.sees("This link leads nowhere just now", gm.dialog)
    await gm.look("host-down")


async def test_a_line_that_the_disk_will_not_take_says_why_and_goes_later(host, person):
    gm, limit = await person(), partial(resource.prlimit, host.process.pid, resource.RLIMIT_FSIZE)
    await gm.page.goto(host.ready["sessions"][0]["links"]["gm"])
    await gm.hears("A new tale begins")
    usual = limit((1, limit()[1]))
    await gm.write("Message or command", "Anyone there?")
    await gm.page.keyboard.press("Enter")
    await gm.sees("This page keeps trying")
    await gm.look("held-up")
    limit(usual)
    await gm.hears("Anyone there?")
    await expect(gm.page.get_by_role("region", name="Now")).to_have_text("")
