import pytest

from tabletale.domain.catalogue import ruleset_packages
from tests.server.stepping import World
from tests.serving import table

__all__ = ["table"]


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.setitem(ruleset_packages(), "counting", "tests.server.counting")
    world = World(tmp_path / "world.db", "counting")
    yield world
    world.store.close()
