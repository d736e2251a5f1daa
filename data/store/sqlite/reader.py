"""Reading a SQLite store, over read-only connections that any thread may borrow."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from tabletale.data.chain import GENESIS
from tabletale.data.store import pieces
from tabletale.data.store.citations import cited_in_log
from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.records import Row, SessionInfo, Snapshot
from tabletale.data.store.sqlite.backup import copy_database
from tabletale.data.store.sqlite.files import (
    OLDEST_READABLE,
    connect_read_only,
    failure,
    refusing,
    schema_version,
)
from tabletale.domain.kernel.refusal import Refusal

PAGE_ROWS = 256
"""Each page is its own short read, because a long one would stop the WAL from being reused."""
END = 2**62

# A snapshot beyond the last entry shows that the end of the log was lost, so it counts as the head.
HEAD = """max(
    coalesce((SELECT seq FROM log WHERE session = sessions.id ORDER BY seq DESC LIMIT 1), 0),
    coalesce((SELECT max(seq) FROM snapshots WHERE session = sessions.id), 0)
)"""
# The casts let a value that was edited into text, as SQLite's string functions leave it, reach
# the chain check as bytes.
_SESSIONS = f"""
    SELECT id, title, ruleset, created, head,
        coalesce((SELECT CAST(hash AS BLOB) FROM log WHERE session = id AND seq = head), ?),
        played, status, since, leap
    FROM (SELECT *, rowid AS made, {HEAD} AS head {{}} FROM sessions)
    WHERE complete AND status != 'purged'
"""
_ALL_ACTIVE = ", 'active' AS status, 0 AS since, 0 AS leap"
_ROWS = """
    SELECT session, seq, seat, command_id, CAST(body AS BLOB), CAST(hash AS BLOB)
    FROM log WHERE session = ? AND seq BETWEEN ? AND ?
"""
_SNAPSHOTS = """
    SELECT session, seq, snapshots.version, CAST(body AS BLOB)
    FROM sessions JOIN snapshots ON session = id WHERE id = ? AND complete
"""
_PIECES = """
    SELECT CAST(body AS BLOB) FROM attachments JOIN pieces USING (digest)
    WHERE session = ? AND digest = ? AND NOT staged AND number BETWEEN ? AND ? ORDER BY number
"""
_FIRST_WITH_ATTACHMENTS = 4
_FIRST_WITH_STATUSES = 5


class SqliteReader:
    def __init__(self, path: Path) -> None:
        with refusing("read", path):
            if schema_version(path) < OLDEST_READABLE:
                raise Refusal(
                    "older_database",
                    f"{path} is from an older Tabletale; run `tabletale serve` once to upgrade it.",
                )
        self._path = path
        self._version = 0
        self._idle: list[sqlite3.Connection] = []
        self._idle_lock = Lock()
        self._closed = False

    def sessions(self) -> list[SessionInfo]:
        found = self._select_sessions("ORDER BY played DESC, made DESC")
        return [SessionInfo(*values) for values in found]

    def is_unused(self) -> bool:
        ever = "SELECT 1 FROM sessions WHERE complete"
        if self._has(_FIRST_WITH_STATUSES):
            ever += " UNION ALL SELECT 1 FROM store WHERE purged"
        return not self._select(f"{ever} LIMIT 1")

    def session(self, session: str) -> SessionInfo | None:
        # A command line can bring bytes that are not text. No id holds them.
        session = session.encode(errors="replace").decode()
        found = self._select_sessions("AND id = ?", session)
        return SessionInfo(*found[0]) if found else None

    def rows(
        self, session: str, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Row]:
        info = self.session(session)
        if info is None:
            return
        first, last = max(first, 1), info.head if last is None else min(last, info.head)
        query = f"{_ROWS} ORDER BY seq {'DESC' if backward else 'ASC'} LIMIT {PAGE_ROWS}"
        while first <= last and (page := self._select(query, session, first, last)):
            yield from map(Row._make, page)
            reached = page[-1][1]
            first, last = (first, reached - 1) if backward else (reached + 1, last)

    def is_whole(self, session: str, last: int) -> bool:
        # Stepping over the index costs a third of what count(*) does, which compares every key.
        query = "SELECT session, seq FROM log WHERE session >= ? ORDER BY 1, 2 LIMIT 1 OFFSET ?"
        return self._select(query, session, last - 1) == [(session, last)]

    def find_command(self, session: str, seat: str, command_id: str) -> Row | None:
        query = "SELECT seq FROM log WHERE session = ? AND seat = ? AND command_id = ?"
        (seq,) = min(self._select(query, session, seat, command_id), default=(0,))
        return next(self.rows(session, seq, seq), None) if seq else None

    def tokens(self, session: str) -> dict[str, str]:
        query = "SELECT holder, token FROM tokens WHERE session = ? ORDER BY rowid"
        return dict(self._select(query, session))

    def joins(self, session: str) -> dict[str, str]:
        return dict(self._select("SELECT secret_hash, seat FROM joins WHERE session = ?", session))

    def pack(self, digest: str) -> bytes | None:
        found = self._select("SELECT CAST(body AS BLOB) FROM packs WHERE digest = ?", digest)
        return found[0][0] if found else None

    def packs(self) -> list[str]:
        return [digest for (digest,) in self._select("SELECT digest FROM packs ORDER BY digest")]

    def citations(self, session: str) -> set[str]:
        if not self._has(_FIRST_WITH_STATUSES):
            return cited_in_log(self, session)
        query = "SELECT digest FROM citations WHERE session = ?"
        return {digest for (digest,) in self._select(query, session)}

    def attachment(
        self, session: str, digest: str, start: int = 0, stop: int = pieces.END
    ) -> bytes | None:
        numbers = pieces.numbers_between(start, stop)
        return pieces.joined(self._select_attached(_PIECES, session, digest, *numbers), start, stop)

    def attachments(self, session: str, after: str = "", most: int = pieces.END) -> dict[str, int]:
        query = "SELECT digest, size FROM attachments WHERE session = ? AND NOT staged"
        query += " AND digest > ? ORDER BY digest LIMIT ?"
        return dict(self._select_attached(query, session, after, most))

    def snapshot(self, session: str, version: str, at: int | None = None) -> Snapshot | None:
        found = self._select(
            f"{_SNAPSHOTS} AND version = ? AND seq <= ? ORDER BY seq DESC LIMIT 1",
            session,
            version,
            END if at is None else max(0, min(at, END)),
        )
        return Snapshot(*found[0]) if found else None

    def snapshots(self, session: str) -> Iterator[Snapshot]:
        query, seq = f"{_SNAPSHOTS} AND seq > ? ORDER BY seq LIMIT 1", -1
        while found := self._select(query, session, seq):
            yield (snapshot := Snapshot(*found[0]))
            seq = snapshot.seq

    def backup(self, destination: Path) -> None:
        copy_database(self._path, destination)

    def close(self) -> None:
        with self._idle_lock:
            self._closed = True
            while self._idle:
                self._idle.pop().close()

    def _require_open(self) -> None:
        if self._closed:
            raise StoreFailure("store_closed", "The database has been closed.")

    def _select(self, query: str, *values: object) -> list[Any]:
        with self._reading() as db:
            return db.execute(query, values).fetchall()

    def _has(self, version: int) -> bool:
        """Whether the tables are that new. A writer may upgrade them at any moment."""
        if self._version < version:
            [(self._version,)] = self._select("PRAGMA user_version")
        return self._version >= version

    def _select_sessions(self, clause: str, *values: object) -> list[Any]:
        query = _SESSIONS.format("" if self._has(_FIRST_WITH_STATUSES) else _ALL_ACTIVE)
        return self._select(f"{query} {clause}", GENESIS, *values)

    def _select_attached(self, query: str, *values: object) -> list[Any]:
        """A database from before attachments has none, until a writer upgrades it."""
        return self._select(query, *values) if self._has(_FIRST_WITH_ATTACHMENTS) else []

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._idle_lock:
            self._require_open()
            db = self._idle.pop() if self._idle else None
        try:
            db = db or connect_read_only(self._path)
            yield db
        except sqlite3.Error as error:
            raise failure(error) from error
        finally:
            if db:
                self._give_back(db)

    def _give_back(self, db: sqlite3.Connection) -> None:
        with self._idle_lock:
            if self._closed:
                db.close()
            else:
                self._idle.append(db)
