"""A backup is a database like any other: one compact file, with no WAL beside it."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from math import ceil
from pathlib import Path

from tabletale.data.store.sqlite.files import (
    beside,
    connect_read_only,
    lock_for_writing,
    refusing,
    require_folder,
    schema_version,
)
from tabletale.domain.kernel.checkpoint import HOOK, checkpoint
from tabletale.domain.kernel.refusal import Refusal

_LEAST_SPARE, _MOST_SPARE = 20 * 10**6, 100 * 10**6
"""The least is for the WAL, which grows to 16 MB before it is reused."""
_STEPS_BETWEEN_PAUSES = 250
_FLUSH_BYTES = 4 * 2**20


def copy_database(database: Path, destination: Path) -> None:
    """The copy gets its name only once it is whole and on disk. Only its owner can read it."""
    with refusing("write", destination, reading=database):
        require_folder(destination)
        require_free(destination)
        shares_disk = database.stat().st_dev == destination.parent.stat().st_dev
        with _draft_of(database, destination, spare=shares_disk) as draft:
            require_free(destination)
            draft.replace(destination)


def restore_backup(
    backup: Path, destination: Path, *, make_folder: bool, replace: bool
) -> Path | None:
    """With `replace`, whatever is at the destination gets another name, which is returned."""
    with refusing("restore from", backup):
        if not backup.exists():
            raise Refusal("no_database", f"There is no backup at {backup}.")
        schema_version(backup)
        require_intact(backup)
    with refusing("write", destination, reading=backup):
        require_folder(destination, make=make_folder)
        if not replace or destination.is_dir():
            require_free(destination)
        lock = lock_for_writing(destination)
        try:
            with _draft_of(backup, destination, spare=False) as draft:
                aside = _set_aside(destination) if replace else None
                require_free(destination)
                draft.replace(destination)
        finally:
            lock.release()
    return aside


def require_intact(path: Path) -> None:
    """SQLite's own check of every page and index."""
    with refusing("read", path), _pausable(path) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Refusal("store_damaged", f"{path} is damaged: parts of it cannot be read.")


def require_free(destination: Path) -> None:
    # SQLite would replay a WAL that an earlier database left behind into the new one.
    for path in (destination, beside(destination, "wal")):
        if path.exists() and (path == destination or path.stat().st_size):
            raise Refusal("file_exists", f"{path} exists; move it away, or choose another name.")


def require_room(destination: Path, size: int, *, spare: bool) -> None:
    """With `spare`, room must be left for the game too: the more, the more that it has stored."""
    margin = min(_LEAST_SPARE + size, _MOST_SPARE) if spare else 0
    if (free := shutil.disk_usage(destination.parent).free) < size + margin:
        left = f" and must leave {margin // 10**6} MB for the game" if spare else ""
        raise Refusal(
            "no_room",
            f"There is no room for {destination}: it takes {ceil(size / 1e6):,} MB{left}, "
            f"but that disk has {free // 10**6:,} MB free.",
        )


def flush_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def _draft_of(database: Path, destination: Path, *, spare: bool) -> Iterator[Path]:
    """A whole copy beside the destination, for the block to rename."""
    with _pausable(database) as source:
        pages, unused, page_size = (
            source.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    require_room(destination, (pages - unused) * page_size, spare=spare)
    handle, name = tempfile.mkstemp(dir=destination.parent, suffix=".partial")
    try:
        with (
            os.fdopen(handle, "wb"),
            _pausable(database, _flushing(handle)) as source,
        ):
            source.execute("VACUUM INTO ?", (name,))
            os.fsync(handle)
        yield Path(name)
    finally:
        for litter in (name, f"{name}-journal"):
            Path(litter).unlink(missing_ok=True)
    flush_folder(destination.parent)


def _flushing(handle: int) -> Callable[[], None]:
    """A pause that flushes the copy as it grows. One large flush would hold up the game's own."""
    flushed = 0

    def pause() -> None:
        nonlocal flushed
        if (size := os.fstat(handle).st_size) > flushed + _FLUSH_BYTES:
            os.fsync(handle)
            flushed = size
        checkpoint()

    return pause


@contextmanager
def _pausable(path: Path, pause: Callable[[], None] = checkpoint) -> Iterator[sqlite3.Connection]:
    """A connection whose long statements pause, or stop, when this thread's scheduler says so."""
    with closing(connect_read_only(path)) as db:
        if HOOK.pause:
            db.set_progress_handler(pause, _STEPS_BETWEEN_PAUSES)
        try:
            yield db
        except sqlite3.OperationalError:
            checkpoint()  # If this stopped the statement, SQLite has dropped the reason.
            raise


def _set_aside(database: Path) -> Path | None:
    """Its WAL goes with it, since that has its latest entries."""
    stem = f"{database.stem}-replaced-{datetime.now():%Y-%m-%d-%H%M}"
    names = (database.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    aside = next(name for name in names if not (name.exists() or beside(name, "wal").exists()))
    for old, new in (database, aside), (beside(database, "wal"), beside(aside, "wal")):
        if old.exists():
            old.rename(new)
    beside(database, "shm").unlink(missing_ok=True)
    return aside if aside.exists() else None
