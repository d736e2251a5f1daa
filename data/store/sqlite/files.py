"""The database as a file: whether it is ours, who may write to it, and connecting to it.

Only SQLite ever opens the database. On POSIX, closing any other handle on it would silently
drop the locks that this process's connections hold.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout

from tabletale.data.store.failures import StoreFailure, StoreLocked
from tabletale.domain.kernel.refusal import Refusal

APPLICATION_ID = int.from_bytes(b"Tale")
SCHEMA_VERSION = 5
"""The number of migrations in `schema.py`; a database keeps its own in `user_version`."""
OLDEST_READABLE = 1
"""A reader cannot upgrade a database, so its queries work on every version from this one."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}-{suffix}")


@contextmanager
def refusing(verb: str, path: Path, *, reading: Path | None = None) -> Iterator[None]:
    """Turn the errors of the file system and of SQLite into a sentence.

    In a copy, it is the file that is being read that can be damaged.
    """
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if _code(error) in _DAMAGE:
            raise Refusal("store_damaged", f"{reading or path} is damaged ({error}).") from error
        cause = getattr(error, "strerror", None) or error
        raise Refusal("bad_database", f"Cannot {verb} {path}: {cause}.") from error


def failure(error: sqlite3.Error, *, committing: bool = False) -> StoreFailure:
    """Players may read these sentences, so they name no path."""
    if _code(error) == sqlite3.SQLITE_FULL:
        # SQLite runs out of room before it writes the commit record, never after.
        message = "The database's disk is full, so that was not saved. The host must free room."
        return StoreFailure("store_full", message)
    if _code(error) in _DAMAGE:
        message = f"The database is damaged ({error}); restore it from a backup."
        return StoreFailure("store_damaged", message, outcome_unknown=committing)
    message = f"The database failed ({error}); try again."
    return StoreFailure("store_failed", message, outcome_unknown=committing)


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path, options: str) -> sqlite3.Connection:
    # With its slashes escaped too, the server in a network path is not taken for the URI's host.
    uri = f"file:{quote(os.fsencode(path), safe='')}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def connect_read_only(path: Path) -> sqlite3.Connection:
    # A write-protected database is read without SQLite's side files. They could not be made, or
    # would be write-protected too, and would stop a later writer.
    protected = not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))
    frozen = protected and not beside(path, "wal").exists()
    return connect(path, "mode=ro&immutable=1" if frozen else "mode=ro")


def require_ours(path: Path) -> None:
    """Refuse anything but a Tabletale database, without changing it or making a file beside it."""
    if not path.exists():
        raise Refusal(
            "no_database",
            f"There is no database at {path}; check --db, or make one with `tabletale new`.",
        )
    if path.is_dir():
        raise Refusal(
            "bad_database", f"{path} is a folder; name a file, such as {path / 'tabletale.db'}."
        )
    if not os.access(path, os.R_OK):
        raise Refusal("bad_database", f"You do not have permission to read {path}.")
    if not is_ours(path):
        raise Refusal("bad_database", f"{path} is not a Tabletale database; choose another file.")


def is_ours(path: Path) -> bool:
    return path.is_file() and _application_id(path) == APPLICATION_ID


def is_blank(path: Path) -> bool:
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def _application_id(path: Path) -> int | None:
    with closing(connect(path, "mode=ro&immutable=1")) as connection:
        # This reads the file without its WAL, and halfway through a checkpoint the header counts
        # pages that are not there yet. The pragma stops SQLite from calling that damage.
        connection.execute("PRAGMA writable_schema = ON")
        try:
            return int(connection.execute("PRAGMA application_id").fetchone()[0])
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                return None
            raise


def schema_version(path: Path) -> int:
    """The version of a database of ours, unless it is from a newer release."""
    require_ours(path)
    with closing(connect_read_only(path)) as connection:
        version = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if version > SCHEMA_VERSION:
        raise Refusal(
            "newer_database", f"{path} was written by a newer Tabletale; upgrade to open it."
        )
    return version


def require_folder(path: Path, *, make: bool = False) -> None:
    if make:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.parent.is_dir():
        raise Refusal(
            "bad_database", f"There is no folder {path.parent}; make it, or choose another path."
        )


def lock_for_writing(path: Path) -> BaseFileLock:
    """The operating system holds this lock, so it ends with its process, however that ends."""
    lock = writers_lock(path)
    try:
        # Long enough to outlast another process's `has_writer`.
        lock.acquire(timeout=0.2)
    except Timeout:
        raise StoreLocked(str(path)) from None
    try:
        beside(path, "host").unlink(missing_ok=True)  # Whoever left it no longer holds the lock.
    except OSError:
        lock.release()
        raise
    return lock


def has_writer(path: Path) -> bool:
    with refusing("lock", path):
        try:
            with writers_lock(path).acquire(blocking=False):
                return False
        except Timeout:
            return True


def writers_lock(path: Path) -> BaseFileLock:
    return FileLock(beside(path, "lock"), mode=0o600, thread_local=False)
