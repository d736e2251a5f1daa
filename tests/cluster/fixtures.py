"""`postgres_url`, for any test. To use it in a folder, import both fixtures in its conftest.py."""

import os
from contextlib import closing

import pytest

from tests.cluster.postgres import Postgres, find_pg_ctl, sql
from tests.tools import need


def require(found, package):
    need(found and os.name == "posix", f"needs Debian's {package} package")


@pytest.fixture(scope="session")
def postgres():
    require(find_pg_ctl(), "postgresql")
    with closing(Postgres()) as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    """Of an empty database."""
    postgres.start()
    url = postgres.url("postgres")
    sql(url, "DROP SCHEMA IF EXISTS tabletale CASCADE")
    return url
