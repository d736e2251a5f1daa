"""From what was given as `--db` to a store."""

import re
from pathlib import Path

from platformdirs import user_data_path

from tabletale.data.store.interface import Reader, Store
from tabletale.data.store.sqlite.backup import restore_backup
from tabletale.data.store.sqlite.reader import SqliteReader
from tabletale.domain.kernel.refusal import Refusal

Location = str | Path | None
"""None is the default database."""


def default_database() -> Path:
    return user_data_path("tabletale", appauthor=False) / "tabletale.db"


def database_path(location: Location) -> Path:
    """The file itself, so that all names for one database share one lock."""
    if location is None:
        return default_database().resolve()
    # Only the scheme is repeated, because the rest of a URL may hold a password.
    if url := re.match(r"(\w{2,})://", str(location)):
        raise Refusal("bad_database", f"--db takes a file's path, not a {url[1]}:// address.")
    try:
        return Path(location).expanduser().resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal("bad_database", f"{str(location)!r} is not a path: {error}.") from error


def open_store(location: Location = None) -> Store:
    """Become the database's one writer, making or upgrading it as needed.

    Raises `StoreLocked` if it has a writer, and a `Refusal` if it cannot be used.
    """
    # Importing sqlite-utils takes a tenth of a second, which reading commands are spared.
    from tabletale.data.store.sqlite.writer import SqliteStore

    path = database_path(location)
    return SqliteStore(path, make_folder=path == database_path(None))


def open_reader(location: Location = None) -> Reader:
    """Read a database that exists, whether or not it has a writer."""
    return SqliteReader(database_path(location))


def restore(backup: Path, location: Location = None) -> None:
    """Check a backup and make a new database of it. Nothing is ever overwritten."""
    path = database_path(location)
    restore_backup(database_path(backup), path, make_folder=path == database_path(None))
