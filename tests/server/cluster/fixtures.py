"""`postgres_url`, for any test. To use it in a folder, import both fixtures in its conftest.py."""

from contextlib import closing

import pytest

from tests.server.cluster.postgres import Postgres, find_pg_ctl, sql
from tests.tools import need


@pytest.fixture(scope="session")
def postgres():
    need(find_pg_ctl(), "postgresql is not installed")
    with closing(Postgres()) as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres, tmp_path, monkeypatch):
    """Of an empty database. Its backups go to the test's own folder."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user"))
    postgres.start()
    url = postgres.url("postgres")
    sql(url, "DROP SCHEMA IF EXISTS tabletale CASCADE")
    return url
