from contextlib import closing

import pytest

from tabletale.data.store.location import open_store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.db"


@pytest.fixture(params=["sqlite"])
def location(request, path):
    """An empty place for each kind of store."""
    return {"sqlite": path}[request.param]


@pytest.fixture
def store(location):
    with closing(open_store(location)) as store:
        yield store
