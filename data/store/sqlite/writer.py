"""Writing a SQLite store, over the one connection that may."""

import os
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from tabletale.data.store.failures import Conflict, NoImport, Repeated, SessionExists
from tabletale.data.store.pieces import Piece
from tabletale.data.store.records import (
    BIN_MS,
    NO_EFFECTS,
    Append,
    Effects,
    NewSession,
    Row,
    Snapshot,
    Status,
    follow,
)
from tabletale.data.store.sqlite import attachments, purging
from tabletale.data.store.sqlite.files import (
    APPLICATION_ID,
    connect,
    failure,
    is_blank,
    lock_for_writing,
    refusing,
    require_folder,
    schema_version,
)
from tabletale.data.store.sqlite.reader import HEAD, SqliteReader
from tabletale.data.store.sqlite.schema import migrate
from tabletale.domain.kernel.refusal import Refusal

STATEMENT_ROWS = 100
"""Each statement gives up the GIL and waits to get it back, so one carries many rows."""
KNOWN_SESSIONS = 10_000
PLAYED_PRECISION_MS = 1000


class SqliteStore(SqliteReader):
    def __init__(self, path: Path, *, make_folder: bool = False) -> None:
        with refusing("write to", path), ExitStack() as opened:
            require_folder(path, make=make_folder)
            if not is_blank(path):
                schema_version(path)  # Before the lock, which would leave a file beside it.
                if not os.access(path, os.W_OK):
                    raise Refusal("bad_database", f"You do not have permission to write to {path}.")
            opened.callback(lock_for_writing(path).release)
            self._db = opened.enter_context(closing(_connect_for_writing(path)))
            migrate(self._db)
            super().__init__(path)
            # Nobody else writes, so the head and time of play of a session can be remembered.
            self._known: dict[str, tuple[int, int]] = {}
            for (session,) in self._db.execute(
                "SELECT id FROM sessions WHERE NOT complete"
            ).fetchall():
                self.abandon_import(session)
            self._db.execute("DELETE FROM attachments WHERE staged")
            purging.shrink(self._db, path)
            self._opened = opened.pop_all()

    def create(self, new: NewSession, rows: Sequence[Row], effects: Effects = NO_EFFECTS) -> None:
        with self._writing():
            self._add_session(new, complete=True)
            self._extend(new.id, 0, rows)
            self._apply(new.id, effects)

    def append(self, batch: Sequence[Append]) -> list[Conflict | Repeated | None]:
        outcomes: list[Conflict | Repeated | None] = []
        accepted: list[Row] = []
        now = time.time_ns() // 1_000_000
        if len(self._known) > KNOWN_SESSIONS:
            self._known.clear()
        with self._writing() as db:
            repeats = _repeats(db, [append.rows[0] for append in batch if append.rows])
            for append in batch:
                session, rows = append.session, append.rows
                head, played = self._known.get(session) or (self._head(session, complete=True), 0)
                if head is None or head != append.head or not follow(session, head, rows):
                    outcomes.append(Conflict(session, append.head))
                    continue
                if repeats and rows and (session, rows[0].seat, rows[0].command_id) in repeats:
                    outcomes.append(Repeated())
                    continue
                is_play = rows and append.effects.title is None
                if is_play and abs(now - played) >= PLAYED_PRECISION_MS:
                    db.execute("UPDATE sessions SET played = ? WHERE id = ?", (now, session))
                    played = now
                if append.effects is not NO_EFFECTS:
                    self._apply(session, append.effects)
                self._known[session] = (head + len(rows), played)
                accepted += rows
                outcomes.append(None)
            add_rows(db, accepted)
        return outcomes

    def begin_import(self, new: NewSession) -> None:
        with self._writing():
            self._add_session(new, complete=False)

    def import_rows(self, session: str, rows: Sequence[Row]) -> None:
        with self._writing():
            self._extend(session, self._import_head(session), rows)

    def finish_import(self, session: str, effects: Effects = NO_EFFECTS) -> None:
        with self._writing() as db:
            self._import_head(session)
            self._apply(session, effects)
            db.execute("UPDATE attachments SET staged = 0 WHERE session = ?", (session,))
            db.execute("UPDATE sessions SET complete = 1 WHERE id = ?", (session,))

    def abandon_import(self, session: str) -> None:
        with self._writing() as db:
            if db.execute(
                "DELETE FROM sessions WHERE id = ? AND NOT complete", (session,)
            ).rowcount:
                for table in ("entries", "snapshots", "attachments"):
                    db.execute(f"DELETE FROM {table} WHERE session = ?", (session,))

    def set_status(self, session: str, was: Status, status: Status, time: int) -> bool:
        with self._writing() as db:
            self._known.pop(session, None)
            changed = db.execute(
                "UPDATE sessions SET status = ?, since = ?, seen = ?, leap = 0"
                " WHERE id = ? AND complete AND status = ? AND status != 'purged'",
                (status, time, time, session, was),
            )
            return changed.rowcount > 0

    def recall(self, session: str) -> int:
        return 0  # One process writes, so nobody holds a claim.

    def expire(self, now: int) -> None:
        with self._writing() as db:
            look = "UPDATE sessions SET leap = max(leap, ? - seen), seen = ?"
            db.execute(f"{look} WHERE status = 'deleted'", (now, now))
            purge = "UPDATE sessions SET status = 'purged'"
            db.execute(
                f"{purge} WHERE status = 'deleted' AND complete AND since + leap <= ?",
                (now - BIN_MS,),
            )

    def sweep(self) -> bool:
        with self._writing() as db:
            return purging.sweep(db)

    def stage(self, session: str, pieces: Sequence[Piece]) -> None:
        with self._writing() as db:
            attachments.stage(db, session, pieces)

    def unstage(self, session: str, digests: Collection[str]) -> None:
        with self._writing() as db:
            attachments.unstage(db, session, digests)

    def commit_staged(self, session: str, digest: str) -> None:
        with self._writing() as db:
            query = "UPDATE attachments SET staged = 0 WHERE session = ? AND digest = ?"
            db.execute(query, (session, digest))

    def save_pack(self, digest: str, body: bytes) -> None:
        with self._writing() as db:
            db.execute("INSERT OR REPLACE INTO packs VALUES (?, ?)", (digest, body))

    def save_snapshot(self, snapshot: Snapshot) -> None:
        with self._writing() as db:
            # One that arrives after its import was abandoned must not wait for the id's next owner.
            db.execute(
                "INSERT OR REPLACE INTO snapshots SELECT id, ?, ?, ? FROM sessions"
                " WHERE id = ? AND status != 'purged'",
                (snapshot.seq, snapshot.version, snapshot.body, snapshot.session),
            )

    def delete_snapshots(self, session: str | None = None) -> None:
        with self._writing() as db:
            if session is None:
                db.execute("DELETE FROM snapshots")
            else:
                db.execute("DELETE FROM snapshots WHERE session = ?", (session,))

    def close(self) -> None:
        # The readers go first, so that the writer is last and folds the WAL into the file.
        super().close()
        self._opened.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self._require_open()
        committing = False
        try:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db
            committing = True
            self._db.execute("COMMIT")
        except BaseException as error:
            self._known.clear()
            with suppress(sqlite3.Error):
                self._db.rollback()
            if isinstance(error, sqlite3.Error) and not _is_callers_fault(error):
                raise failure(error, committing=committing) from error
            raise

    def _head(self, session: str, *, complete: bool) -> int | None:
        """None if the session takes no entries."""
        found = self._db.execute(
            f"SELECT {HEAD} FROM sessions WHERE id = ? AND complete = ?"
            " AND (status IN ('active', 'archived') OR NOT complete)",
            (session, complete),
        ).fetchone()
        return int(found[0]) if found else None

    def _import_head(self, session: str) -> int:
        head = self._head(session, complete=False)
        if head is None:
            raise NoImport(session)
        return head

    def _add_session(self, new: NewSession, *, complete: bool) -> None:
        purging.free_id(self._db, new.id)
        times, standing = (new.created, new.played or new.created), (new.status, new.since)
        added = self._db.execute(
            "INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING",
            (new.id, new.title, new.ruleset, *times, complete, *standing, new.since),
        )
        if not added.rowcount:
            raise SessionExists(new.id)

    def _extend(self, session: str, head: int, rows: Sequence[Row]) -> None:
        if not follow(session, head, rows):
            raise Conflict(session, rows[0].seq - 1)
        add_rows(self._db, rows)

    def _apply(self, session: str, effects: Effects) -> None:
        db = self._db
        for holder, token in effects.tokens.items():
            db.execute("DELETE FROM tokens WHERE session = ? AND holder = ?", (session, holder))
            db.execute("DELETE FROM joins WHERE session = ? AND seat = ?", (session, holder))
            if token is not None:
                db.execute("INSERT INTO tokens VALUES (?, ?, ?)", (session, holder, token))
        for join in effects.joins.items():
            db.execute("INSERT OR REPLACE INTO joins VALUES (?, ?, ?)", (session, *join))
        for digest, body in effects.packs.items():
            db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (digest, body))
            db.execute("INSERT OR IGNORE INTO citations VALUES (?, ?)", (session, digest))
        attachments.attach(db, session, effects.attachments)
        if effects.title is not None:
            db.execute("UPDATE sessions SET title = ? WHERE id = ?", (effects.title, session))


def add_rows(db: sqlite3.Connection, rows: Sequence[Row]) -> None:
    # Any failure ends the transaction anyway. Without OR ROLLBACK, SQLite would prepare to undo
    # this statement alone, by copying each page that it touches to a temporary file.
    insert = f"INSERT OR ROLLBACK INTO entries ({', '.join(Row._fields)})"
    for values, parameters in _in_statements(rows):
        db.execute(f"{insert} {values}", parameters)


def _repeats(db: sqlite3.Connection, rows: Sequence[Row]) -> set[tuple[str, str, str]]:
    """The session, seat and command id of each of these that the log has already."""
    found: set[tuple[str, str, str]] = set()
    for values, parameters in _in_statements([(r.session, r.seat, r.command_id) for r in rows]):
        query = f"""SELECT session, seat, command_id FROM ({values}) CROSS JOIN entries
            ON (session, seat, command_id) = (column1, column2, column3)"""
        found.update(db.execute(query, parameters))
    return found


def _in_statements(rows: Sequence[Sequence[object]]) -> Iterator[tuple[str, list[object]]]:
    """A VALUES clause and its parameters, for as many rows at a time as a statement carries."""
    for start in range(0, len(rows), STATEMENT_ROWS):
        some = rows[start : start + STATEMENT_ROWS]
        marks = f"({','.join('?' * len(some[0]))})"
        yield f"VALUES {','.join([marks] * len(some))}", [*chain.from_iterable(some)]


def _is_callers_fault(error: sqlite3.Error) -> bool:
    """A value that cannot be stored is a bug to be seen, and trying again would not help."""
    return isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError | sqlite3.DataError)


def _connect_for_writing(path: Path) -> sqlite3.Connection:
    blank = is_blank(path)
    if blank:
        # It will hold tokens. SQLite gives its side files the same permissions.
        path.touch(mode=0o600)
        path.chmod(0o600)
    with ExitStack() as opened:
        db = opened.enter_context(closing(connect(path, "mode=rw")))
        if blank:
            # A commit writes index pages for each session in it, so small pages make it cheaper.
            db.execute("PRAGMA page_size = 2048")
            # Before WAL is on, so that the mark is in the file itself from the start.
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute("PRAGMA journal_mode = WAL")
        # Most commits rewrite the same index pages, which a checkpoint copies only once.
        db.execute("PRAGMA wal_autocheckpoint = 8000")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
        db.execute("PRAGMA secure_delete = ON")  # Or a purged session could be read in the file.
        db.execute(f"PRAGMA journal_size_limit = {64 * 2**20}")
        opened.pop_all()
    return db
