"""Removing what purged sessions leave, a slice at a time, within the writer's transaction."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from tabletale.data.store.records import SWEPT_PIECES, SWEPT_ROWS
from tabletale.data.store.sqlite.backup import require_room
from tabletale.domain.kernel.refusal import Refusal

_SHRINK_BYTES = 4 * 2**20


def sweep(db: sqlite3.Connection) -> bool:
    found = db.execute("SELECT id FROM sessions WHERE status = 'purged' LIMIT 1").fetchone()
    if found is None:
        return False
    (session,) = found
    if not (
        _sweep_pack(db, session)
        or _sweep_attachment(db, session)
        or _sweep_rows(db, "snapshots", session, 1)
        or _sweep_rows(db, "entries", session, SWEPT_ROWS)
    ):
        db.execute("DELETE FROM tokens WHERE session = ?", (session,))
        db.execute("DELETE FROM joins WHERE session = ?", (session,))
        db.execute("DELETE FROM sessions WHERE id = ?", (session,))
        db.execute("UPDATE store SET purged = purged + 1")
    return True


def free_id(db: sqlite3.Connection, session: str) -> None:
    query = "SELECT 1 FROM sessions WHERE id = ? AND status = 'purged'"
    while db.execute(query, (session,)).fetchall():
        sweep(db)


def shrink(db: sqlite3.Connection, path: Path) -> None:
    """Gives the disk its room back, if over a quarter of the file is free. It rewrites the rest."""
    query = "SELECT * FROM pragma_freelist_count, pragma_page_count, pragma_page_size"
    free, pages, size = db.execute(query).fetchone()
    if 4 * free > pages and free * size > _SHRINK_BYTES:
        with suppress(Refusal, sqlite3.OperationalError):  # It can wait for next time.
            require_room(path, 2 * (pages - free) * size, spare=False)  # A draft, and the WAL.
            try:
                db.execute("VACUUM")
            finally:  # What a failed one has written to the WAL would keep the disk full.
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _sweep_pack(db: sqlite3.Connection, session: str) -> bool:
    if digest := _first(db, "citations", session):
        if not _is_shared(db, "citations", session, digest):
            db.execute("DELETE FROM packs WHERE digest = ?", (digest,))
        db.execute("DELETE FROM citations WHERE session = ? AND digest = ?", (session, digest))
    return bool(digest)


def _sweep_attachment(db: sqlite3.Connection, session: str) -> bool:
    """The pieces go first, since the trigger would free a whole map in one write."""
    digest = _first(db, "attachments", session)
    if not digest:
        return False
    some = "DELETE FROM pieces WHERE rowid IN (SELECT rowid FROM pieces WHERE digest = ? LIMIT ?)"
    shared = _is_shared(db, "attachments", session, digest)
    if shared or db.execute(some, (digest, SWEPT_PIECES)).rowcount < SWEPT_PIECES:
        db.execute("DELETE FROM attachments WHERE session = ? AND digest = ?", (session, digest))
    return True


def _sweep_rows(db: sqlite3.Connection, table: str, session: str, most: int) -> bool:
    some = f"SELECT rowid FROM {table} WHERE session = ? LIMIT ?"
    return db.execute(f"DELETE FROM {table} WHERE rowid IN ({some})", (session, most)).rowcount > 0


def _first(db: sqlite3.Connection, table: str, session: str) -> str | None:
    found = db.execute(f"SELECT digest FROM {table} WHERE session = ? LIMIT 1", (session,))
    return next((digest for (digest,) in found.fetchall()), None)


def _is_shared(db: sqlite3.Connection, table: str, session: str, digest: str) -> bool:
    query = f"SELECT 1 FROM {table} WHERE digest = ? AND session != ? LIMIT 1"
    return bool(db.execute(query, (digest, session)).fetchall())
