import shutil

import pytest
from playwright.async_api import async_playwright

from tests.client.web.browsing import DESK, PHONE, Host, Person, need_axe
from tests.tools import need


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path / "table.db")
    await host.start()
    yield host
    await host.kill()


@pytest.fixture
async def person():
    """Makes people, each in a context of their own. No console may have an error at the end."""
    # The headless shell is the same engine, and starts in half the time.
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = need(found, "Chromium is not installed")
    need_axe()
    people = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])

        async def arrive(on_phone=False, way="mouse", **options):
            way = "touch" if on_phone else way
            context = await browser.new_context(**(PHONE if way == "touch" else DESK) | options)
            people.append(Person(await context.new_page(), way))
            return people[-1]

        yield arrive
        await browser.close()
    assert [error for each in people for error in each.errors] == []
