"""A device that wakes finds out at once whether its socket lived. The relay goes silent."""

import pytest

from tabletale.client.web.pages import page_files

SIGNS = {
    "shown": "document.dispatchEvent(new Event('visibilitychange'))",
    "restored": "dispatchEvent(new Event('pageshow'))",
    "online": "dispatchEvent(new Event('online'))",
    "clock": "{ const { now } = Date; Date.now = () => now() + 60_000; }",
}
# With no pulse, only waking can find a socket dead.
NO_PULSE = "{ const real = setInterval; setInterval = (f, ms) => ms < 5000 ? real(f, ms) : 0; }"
CONNECT = """async ([url, token]) => {
  const module = new URL("../core/connection.js", document.getElementById("first-module").href);
  const { Connection } = await import(module);
  const party = { hello: () => ({ token }), receive() {}, changed() {}, resends: true };
  window.connection = new Connection(url, party);
}"""


async def opened(person, table, proxy, path=None):
    await table.start(page_files())
    gm, link = await person(), proxy.link("gm")
    await gm.page.add_init_script(NO_PULSE)
    await gm.page.goto(link.base + path if path else str(link))
    return gm


async def test_each_sign_of_waking_finds_a_dead_socket(person, table, proxy):
    gm = await opened(person, table, proxy)
    await gm.sees("Connected")
    for sign in SIGNS.values():
        proxy.is_deaf, proxy.dialled = True, 0
        await gm.page.evaluate(sign)
        await gm.sees("Checking")
        proxy.is_deaf = False
        await gm.sees("Connected")
        assert proxy.dialled
        await gm.type(f"Awake by {len(sign)}")
        await gm.hears(f"Awake by {len(sign)}")


@pytest.mark.parametrize("page", ["table", "host"])
async def test_a_socket_that_lived_is_kept(person, table, proxy, page):
    await table.start(page_files())
    gm, link = await person(), proxy.link("gm")
    await gm.page.goto(
        str(link) if page == "table" else f"{link.base}/#{table.server.host_link.token}"
    )
    await gm.sees("Connected")
    if page == "host":  # Until all is read, its socket is busy and is not checked.
        await gm.sees("Fudge")
    proxy.speed, proxy.dialled = 300, 0
    # A late answer to the page's first queries would end the check, so it wakes until it doubts.
    wake = f"() => ({SIGNS['shown']}, document.body.innerText.includes('Checking'))"
    await gm.page.wait_for_function(wake, polling=100)
    proxy.speed = None
    await gm.sees("Connected")
    assert proxy.dialled == 0
