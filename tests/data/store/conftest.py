from contextlib import closing

import pytest

from tabletale.data.store.location import open_store
from tests.server.cluster.fixtures import postgres, postgres_url  # noqa: F401


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.db"


@pytest.fixture
def location(path):
    return path


@pytest.fixture
def store(location):
    with closing(open_store(location)) as store:
        yield store
