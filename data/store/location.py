"""From what was given as `--db` to a store."""

import os
import re
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from tabletale.data.store.backups.checking import require_present
from tabletale.data.store.backups.folder import BackupFolder
from tabletale.data.store.backups.making import back_up_before_upgrade
from tabletale.data.store.interface import Reader, Store
from tabletale.data.store.sqlite.backup import restore_backup
from tabletale.data.store.sqlite.files import (
    OLDEST_READABLE,
    SCHEMA_VERSION,
    is_blank,
    lock_for_writing,
    refusing,
    schema_version,
)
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


def backup_folder(location: Location) -> BackupFolder:
    """Beside the file. For PostgreSQL it is beside the default one, under the database's name."""
    if address := shared_address(location):
        name = re.sub(r"[^\w.]+", "-", str(address), flags=re.ASCII)[:200]
        return BackupFolder(database_path(None).with_name(name))
    return BackupFolder(database_path(location))


def is_unmade(location: Location) -> bool:
    """Whether this is the default database, and nobody has used it yet."""
    return location is None and is_blank(database_path(None)) and not backup_folder(None).has_any()


def open_store(location: Location = None, *, restoring: bool = False) -> Store:
    """Open a database for writing, making its tables, or backing it up and upgrading them.

    Raises `StoreLocked` if it is a file that has a writer, and a `Refusal` if it cannot be used.
    A PostgreSQL store that has been lost is opened only for `restoring`.
    """
    if address := shared_address(location):
        from tabletale.data.store.postgres.writer import PostgresStore

        if not restoring:
            _require_tables_not_lost(address, backup_folder(location))
        _back_up_old_tables(address, backup_folder(location))
        return PostgresStore(address)
    # Importing sqlite-utils takes a tenth of a second, which reading commands are spared.
    from tabletale.data.store.sqlite.writer import SqliteStore

    path = database_path(location)
    _require_not_lost(path)
    _back_up_old_file(path)
    return SqliteStore(path, make_folder=path == database_path(None))


def open_reader(location: Location = None) -> Reader:
    """Read a database that exists, whether or not it has a writer."""
    if address := shared_address(location):
        from tabletale.data.store.postgres.reader import open_postgres_reader

        _require_tables_not_lost(address, backup_folder(location))
        return open_postgres_reader(address)
    path = database_path(location)
    _require_not_lost(path)
    return SqliteReader(path)


def restore(backup: Path, location: Location = None, *, replace: bool = False) -> Path | None:
    """Check a backup and make a new database of it. Nothing is ever overwritten.

    With `replace`, a database that is there gets another name, which is returned.
    """
    path = database_path(location)
    is_default = path == database_path(None)
    return restore_backup(database_path(backup), path, make_folder=is_default, replace=replace)


def _require_not_lost(path: Path) -> None:
    """A fresh database in place of a lost one would hide the loss, and then prune its backups."""
    try:
        require_present(path)
    except Refusal as refusal:
        if refusal.code == "store_damaged" and BackupFolder(path).has_any():
            raise


def _require_tables_not_lost(address: "Address", folder: BackupFolder) -> None:
    from tabletale.data.store.postgres.reader import has_had_sessions

    if folder.has_any() and not has_had_sessions(address):
        raise Refusal("store_damaged", f"{address} is empty, though it has had sessions.")


def _back_up_old_file(path: Path) -> None:
    with refusing("write to", path):
        if is_blank(path) or not os.access(path, os.W_OK):
            return
        if not OLDEST_READABLE <= schema_version(path) < SCHEMA_VERSION:
            return
        with ExitStack() as held:
            held.callback(lock_for_writing(path).release)
            reader = held.enter_context(closing(SqliteReader(path)))
            if (version := schema_version(path)) < SCHEMA_VERSION:
                back_up_before_upgrade(reader, BackupFolder(path), version)


def _back_up_old_tables(address: "Address", folder: BackupFolder) -> None:
    from tabletale.data.store.postgres import schema
    from tabletale.data.store.postgres.pool import Pool
    from tabletale.data.store.postgres.reader import PostgresReader

    pool = Pool(address, primary=True)
    with closing(PostgresReader(pool)) as reader, ExitStack() as held:
        with pool.opening() as db:
            version = schema.schema_version(db, address)
        if schema.OLDEST_READABLE <= version < len(schema.MIGRATIONS):
            with suppress(OSError):  # Then the backup fails too, and says why.
                held.enter_context(folder.turn(wait=True))
            with pool.opening() as db:
                # Another server on this machine may have gone first.
                if schema.schema_version(db, address) != version:
                    return
            back_up_before_upgrade(reader, folder, version)
