"""Fetching the page: once, at once, never stale, and never as a blank screen."""

import re
from http import HTTPStatus

import pytest
from playwright.async_api import expect

from tabletale.client.web import pages
from tabletale.client.web.pages import page_files
from tabletale.server.net import http


@pytest.fixture
def fetched(monkeypatch):
    """The paths of the plain requests that reach the server."""
    paths, respond = [], http.respond

    def noting(request, *rest):
        if "Upgrade" not in request.headers:
            paths.append(request.path)
        return respond(request, *rest)

    monkeypatch.setattr(http, "respond", noting)
    return paths


def next_release(monkeypatch):
    sources = pages._sources

    def changed(folder, prefix):
        for name, text in sources(folder, prefix):
            yield name, text + "\nwindow.isNew = true;" * (not prefix and name == "core/dom.js")

    monkeypatch.setattr(pages, "_sources", changed)
    return page_files()


@pytest.mark.parametrize("document", ["/s/", "/host"])
async def test_the_document_names_every_file_and_a_second_visit_fetches_it_alone(
    person, table, fetched, document
):
    await table.start(files := page_files())
    link = table.made["links"]["gm"] if document == "/s/" else str(table.server.host_link)
    gm, visits = await person(), []
    for _ in range(2):
        await gm.page.goto(link)
        await gm.sees("Connected")
        await gm.page.goto("about:blank")
        visits.append([path for path in fetched if not path.endswith("icon.svg")])
        fetched.clear()
    named = re.findall(r'(static/[^"]+\.(?:js|css))"', files[document].body.decode())
    assert sorted(visits[0][1:]) == sorted(f"/{path}" for path in named)
    assert visits[1] == visits[0][:1]


async def test_an_open_page_takes_up_an_upgrade_once_nothing_would_be_lost(
    person, table, proxy, monkeypatch
):
    await table.start(files := page_files())
    gm = await person()
    await gm.page.goto(str(proxy.link("gm")))
    await gm.sees("Connected")
    line = gm.page.get_by_label("Message or command")
    await line.fill("Half a thought")
    await gm.page.clock.install()
    old = set(files)
    files |= next_release(monkeypatch)
    for path in old:
        if path.startswith("/static/"):
            del files[path]
    async with gm.page.expect_response(lambda response: response.status == 404):
        proxy.go_down()
        await gm.sees("Reconnecting")
        proxy.is_down = False
    await gm.sees("Connected")
    await gm.page.clock.run_for(2000)
    await expect(line).to_have_value("Half a thought")
    async with gm.page.expect_event("load"):
        await line.press("Enter")
    await gm.hears("Half a thought")
    assert await gm.page.evaluate("window.isNew")
    gm.errors[:] = [error for error in gm.errors if "404" not in error]


@pytest.mark.parametrize("refused", ["/styles/story.css", "/core/dom.js"])
async def test_a_file_that_a_busy_tunnel_refuses_is_fetched_by_a_second_try(
    person, table, fetched, monkeypatch, refused
):
    respond = http.respond

    def busy_at_first(request, *rest):
        response = respond(request, *rest)
        if request.path.endswith(refused) and sum(each.startswith("/s/") for each in fetched) == 1:
            return http.response(request, HTTPStatus.TOO_MANY_REQUESTS, http.File(b""))
        return response

    monkeypatch.setattr(http, "respond", busy_at_first)
    await table.start(page_files())
    gm = await person()
    await gm.page.goto(table.made["links"]["gm"])
    await gm.sees("Connected")
    _, second_try = (at for at, path in enumerate(fetched) if path.startswith("/s/"))
    assert any(path.endswith(refused) for path in fetched[second_try:])
    # How many others had come by then is a race, but this one had, and so is cached.
    assert sum(path.endswith("/start.js") for path in fetched) == 1
    gm.errors.clear()


@pytest.mark.parametrize("document", ["/s/any", "/host"])
async def test_a_page_that_cannot_start_says_why(person, table, document):
    await table.start(files := page_files())
    address = f"http://127.0.0.1:{table.server.port}{document}#token"
    without_scripts = await person(java_script_enabled=False)
    await without_scripts.page.goto(address)
    shown = await without_scripts.page.inner_text("body")
    assert "JavaScript is switched off" in shown

    old = await person(on_phone=True)
    await old.page.add_init_script("delete window.CompressionStream")
    await old.page.goto(address)
    await old.sees("This browser is too old. The page needs JavaScript, and Safari 16.4")
    await old.look("too-old")

    del files[next(path for path in files if path.endswith("/core/dom.js"))]
    unlucky = await person()
    await unlucky.page.goto(address)
    await unlucky.sees("The page did not load whole")
    await unlucky.page.close()
    unlucky.errors.clear()
