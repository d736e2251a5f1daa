"""From what was given as `--db` to a store."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from tabletale.data.store.interface import Reader, Store
from tabletale.data.store.sqlite.backup import restore_backup
from tabletale.data.store.sqlite.reader import SqliteReader
from tabletale.domain.kernel.refusal import Refusal

if TYPE_CHECKING:
    from tabletale.data.store.postgres.address import Address

Location = str | Path | None
"""None is the default database."""


def default_database() -> Path:
    return user_data_path("tabletale", appauthor=False) / "tabletale.db"


def shared_address(location: Location) -> "Address | None":
    """The PostgreSQL database that this names, if it names one."""
    if not (isinstance(location, str) and location.startswith(("postgresql://", "postgres://"))):
        return None
    try:
        from tabletale.data.store.postgres.address import Address
    except ImportError as error:
        message = "PostgreSQL needs its driver. In Tabletale's clone: pip install '.[postgres]'."
        raise Refusal("no_driver", message) from error
    return Address(location)


def describe(location: Location) -> str:
    """For people and logs, so never with a password."""
    return str(shared_address(location) or database_path(location))


def database_path(location: Location) -> Path:
    """The file itself, so that all names for one database share one lock."""
    if location is None:
        return default_database().resolve()
    if isinstance(location, Path) and location.parts[:1] in (("postgresql:",), ("postgres:",)):
        message = "That must be a file. To copy one database to another, use `tabletale move`."
        raise Refusal("bad_database", message)
    # Only the scheme is repeated, because the rest of a URL may hold a password.
    if url := re.match(r"\s*([a-z][\w+]+):/|.*\bpassword\s*=", str(location), re.IGNORECASE):
        given = f"a {url[1]}:// address" if url[1] else "a list of settings"
        message = f"--db takes a file's path or a postgresql:// URL, not {given}."
        raise Refusal("bad_database", message)
    try:
        return Path(location).expanduser().resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal("bad_database", f"{str(location)!r} is not a path: {error}.") from error


def open_store(location: Location = None) -> Store:
    """Open a database for writing, making or upgrading its tables as needed.

    Raises `StoreLocked` if it is a file that has a writer, and a `Refusal` if it cannot be used.
    """
    if address := shared_address(location):
        from tabletale.data.store.postgres.writer import PostgresStore

        return PostgresStore(address)
    # Importing sqlite-utils takes a tenth of a second, which reading commands are spared.
    from tabletale.data.store.sqlite.writer import SqliteStore

    path = database_path(location)
    return SqliteStore(path, make_folder=path == database_path(None))


def open_reader(location: Location = None) -> Reader:
    """Read a database that exists, whether or not it has a writer."""
    if address := shared_address(location):
        from tabletale.data.store.postgres.reader import open_postgres_reader

        return open_postgres_reader(address)
    return SqliteReader(database_path(location))


def restore(backup: Path, location: Location = None) -> None:
    """Check a backup and make a new database of it. Nothing is ever overwritten."""
    path = database_path(location)
    restore_backup(database_path(backup), path, make_folder=path == database_path(None))
