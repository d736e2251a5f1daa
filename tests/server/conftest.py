from types import SimpleNamespace

import pytest

from tabletale.domain.kernel.catalogue import ruleset_packages
from tests.server.stepping import World
from tests.serving import table

__all__ = ["table"]


@pytest.fixture
def still_clock(monkeypatch):
    """The clock of the limits on an address, for servers started from now on. Move `now` on."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("tabletale.server.net.peers.now", lambda: clock.now)
    return clock


@pytest.fixture(params=list(ruleset_packages()))
def any_world(request, tmp_path):
    """One for each installed ruleset."""
    world = World(tmp_path / "world.db", request.param)
    yield world
    world.store.close()


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.setitem(ruleset_packages(), "counting", "tests.server.counting")
    world = World(tmp_path / "world.db", "counting")
    yield world
    world.store.close()
