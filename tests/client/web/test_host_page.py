"""From an empty server to three players in the adventure, and back to it a week later."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from tabletale.client import connect
from tabletale.server.host.operations.listing import ListSessions
from tests.client.web.browsing import Host
from tests.client.web.evenings.group import confirm, link_in
from tests.client.web.test_host_transfers import at_the_hosts_page

SHARED = "https://friday.example.org"
"""Nothing dials it. The players come by `locally`."""


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path / "table.db")
    await host.start("--public-url", SHARED)
    yield host
    await host.kill()


def locally(host, link):
    return link.replace(SHARED, f"http://127.0.0.1:{host.ready['port']}")


async def scanned(person):
    """What a phone that is pointed at the screen reads."""
    await expect(person.dialog.get_by_role("img", name="QR code")).to_be_visible()
    screen = Image.open(BytesIO(await person.page.screenshot()))
    return {code.text for code in zxingcpp.read_barcodes(screen, try_invert=False)}


async def test_from_nothing_to_a_game_and_back_next_week(host, person):
    gm = await person(way="keyboard", permissions=["clipboard-read"])
    # As on plain http.
    await gm.page.add_init_script(
        "clipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
    )
    fetched = []
    gm.page.on("request", lambda request: fetched.append(request.url))
    await gm.page.goto(locally(host, host.ready["host"]))
    await gm.sees("The lighthouse is out")
    await gm.page.wait_for_function("() => document.querySelector('.adventure img').naturalWidth")
    await gm.sees("For any other game")
    assert "#" not in gm.page.url
    await gm.look("host")
    await gm.press("Start this adventure")
    invite = await link_in(gm, "Invite link")
    assert invite.startswith(SHARED)
    assert await scanned(gm) == {invite}
    await gm.press("Copy: Invite link")
    await gm.sees("Copied.")
    assert await gm.page.evaluate("() => clipboard.readText()") == invite

    for name in "Ana", "Ben", "Cy":
        async with connect(locally(host, invite), name=name):
            pass
    await gm.sees("JoinedAnaBenCy", gm.dialog)
    await gm.look("invite")
    await gm.press("Show it large")
    assert await scanned(gm) == {invite}
    await gm.close()
    await gm.way.press(gm.page.get_by_role("link", name="Open my table"))
    await expect(gm.page.get_by_role("button", name="/go to Skerrow")).to_be_in_viewport(ratio=1)

    own = gm.page.url
    await gm.press("Invite players")
    await gm.unfold("Other links")
    await confirm(gm, "Replace the invite")
    await expect(gm.dialog).to_have_accessible_name("A new invite link")
    assert (renewed := await link_in(gm, "Invite link")) != invite
    assert await scanned(gm) == {renewed}
    assert "#" not in gm.page.url
    await gm.press("Back to the table")
    await expect(gm.page).to_have_url(own)
    await expect(gm.dialog).to_have_count(0)
    assert not [url for url in fetched for link in (invite, renewed) if link[-32:] in url]

    await gm.page.goto(locally(host, f"{SHARED}/host"))
    await gm.press("Invite to The Dark on Gannet Rock")
    await gm.sees("you let them in at your table")
    await expect(gm.dialog.locator(".arrivals")).to_have_text("Seats so farAnaBenCy")
    await host.kill()
    await gm.sees("Tabletale is not answering")
    await host.start()
    await gm.sees("This page is out of date")
    await expect(gm.dialog).to_have_count(0)
    await gm.page.goto(host.ready["host"])
    await gm.press("Invite to The Dark on Gannet Rock")
    await gm.sees("Only this computer can open this link")
    await expect(gm.page.get_by_role("img", name="QR code")).to_have_count(0)
    await gm.look("invite-loopback")
    await gm.close()
    await gm.press("Play The Dark on Gannet Rock")
    await gm.hears("Cy takes a seat")


async def test_a_session_is_renamed_put_away_and_taken_back(person, table, proxy):
    async def held():
        listed = await table.server.ask(ListSessions(status="all"))
        return [(each["title"], each["status"]) for each in listed["sessions"]]

    gm, title = await at_the_hosts_page(person, table, proxy, on_phone=True), "<i>The Ruin"
    await gm.press("More for A new tale")
    await gm.write("Title", title, gm.dialog)
    await gm.look("housekeeping")
    await gm.press("Rename")
    await gm.press(f"More for {title}")
    await confirm(gm, "Archive")
    await gm.unfold("Archive (1)")
    assert await held() == [(title, "archived")]
    await gm.press(f"Take back {title}")
    for last in f"Take back {title}", f"Delete for good: {title}":
        await expect(gm.button(f"Play {title}")).to_be_visible()
        await gm.press(f"More for {title}")
        await confirm(gm, "Delete")
        await gm.unfold("Bin (1)")
        await gm.sees("Kept until at least")
        await gm.press(last)
    await gm.press("Cancel")
    await gm.look("bin")
    assert await held() == [(title, "deleted")]
    await gm.press(last)
    await gm.press("Delete for good", gm.dialog)
    await expect(gm.page.get_by_text(title)).to_have_count(0)
    assert await held() == []
