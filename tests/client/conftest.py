import asyncio
from contextlib import AsyncExitStack

import pytest

from tabletale.client import connect
from tests.client.proxy import Proxy
from tests.serving import PATIENCE, table

__all__ = ["table"]


@pytest.fixture(autouse=True)
def _own_state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETALE_STATE", str(tmp_path / "state"))


@pytest.fixture
async def sit(table):
    """Connects by the table's `gm`, `invite` or `spectator` link, or by any other."""
    async with AsyncExitStack() as stack:

        async def sit(link, **options):
            link = table.made["links"].get(link, link)
            async with asyncio.timeout(PATIENCE):
                return await stack.enter_async_context(connect(link, **options))

        yield sit


@pytest.fixture
async def proxy(table):
    proxy = Proxy(table)
    await proxy.start()
    yield proxy
    await proxy.stop()
