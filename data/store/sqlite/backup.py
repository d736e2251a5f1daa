"""A backup is a database like any other: one compact file, with no WAL beside it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tabletale.data.store.sqlite.files import (
    beside,
    connect_read_only,
    lock_for_writing,
    refusing,
    require_folder,
    schema_version,
)
from tabletale.domain.kernel.refusal import Refusal


def copy_database(source: sqlite3.Connection, destination: Path) -> None:
    """The copy gets its name only once it is whole and on disk. Only its owner can read it."""
    with refusing("write", destination):
        require_folder(destination)
        require_free(destination)
        handle, name = tempfile.mkstemp(dir=destination.parent, suffix=".partial")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                source.execute("VACUUM INTO ?", (name,))
                os.fsync(file)
            require_free(destination)
            draft.replace(destination)
        finally:
            draft.unlink(missing_ok=True)
        _flush_folder(destination.parent)


def restore_backup(backup: Path, destination: Path, *, make_folder: bool) -> None:
    with refusing("restore from", backup):
        if not backup.exists():
            raise Refusal("no_database", f"There is no backup at {backup}.")
        schema_version(backup)
        with closing(connect_read_only(backup)) as source:
            if source.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Refusal("bad_database", f"{backup} is damaged; restore from another backup.")
            with refusing("write", destination):
                require_folder(destination, make=make_folder)
                require_free(destination)
                lock = lock_for_writing(destination)
            try:
                copy_database(source, destination)
            finally:
                lock.release()


def require_free(destination: Path) -> None:
    # SQLite would replay a WAL that an earlier database left behind into the new one.
    for path in (destination, beside(destination, "wal")):
        if path.exists() and (path == destination or path.stat().st_size):
            raise Refusal("file_exists", f"{path} exists; move it away, or choose another name.")


def _flush_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
