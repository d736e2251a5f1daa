"""The invite's QR code, as the host and the GM get it."""

import pytest
import zxingcpp
from PIL import Image

from tabletale.domain.kernel.state import State
from tabletale.protocol.links import Link
from tabletale.server.log.invitation import invitation
from tests.server.host.test_host import host


def scanned(rows):
    squares = bytes(0 if square == "1" else 255 for row in rows for square in row)
    picture = Image.frombytes("L", (len(rows), len(rows)), squares)
    return zxingcpp.read_barcode(picture.resize((4 * len(rows),) * 2, Image.NEAREST)).text


@pytest.mark.parametrize(
    "base", ["http://192.168.1.20:8765", "https://localhost.example.org/rpg", "http://[fd00::2]:80"]
)
def test_the_code_is_the_link_inside_a_light_border(base):
    link = Link(base, "abc", "0f" * 16)
    rows = invitation(link, State("swill"))["code"]
    assert scanned(rows) == str(link)
    assert "1" not in "".join(rows[:4] + rows[-4:] + [row[:4] + row[-4:] for row in rows])


@pytest.mark.parametrize("name", ["127.0.0.1", "127.8.0.1", "[::1]", "LocalHost", "my.localhost."])
def test_a_link_that_no_phone_can_open_has_no_code(name):
    assert "code" not in invitation(Link(f"http://{name}:8765", "abc", "0f"), State("swill"))


async def test_the_host_and_the_owner_get_todays_invite_and_a_co_gm_gets_none(table):
    wire, gm, ana = await host(table), await table.gm(), await table.player("Ana")
    table.server.hosting.bases.shared = "https://friday.example.org"
    link = (await gm.do("reissue invite"))["link"]
    told = await wire.ask("invitation", session=table.id)
    assert (told["link"], scanned(told["code"]), told["joined"]) == (link, link, ["Ana"])
    assert link.startswith("https://friday.example.org/s/")
    assert await gm.ask("invitation") == told
    await gm.do("promote Ana")
    assert (await ana.do("invitation"))["code"] == "forbidden"
