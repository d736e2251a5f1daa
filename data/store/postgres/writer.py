"""Writing a PostgreSQL store, beside any number of other writers."""

import secrets
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from tabletale.data.chain import GENESIS
from tabletale.data.store.failures import Conflict, NoImport, Repeated, SessionExists, StoreFailure
from tabletale.data.store.pieces import Piece, in_batches, piece_count
from tabletale.data.store.postgres.address import Address
from tabletale.data.store.postgres.pool import Connection, Pool
from tabletale.data.store.postgres.reader import PostgresReader, key, mark
from tabletale.data.store.postgres.schema import migrate
from tabletale.data.store.records import (
    BIN_MS,
    NO_EFFECTS,
    SWEPT_PIECES,
    SWEPT_ROWS,
    Append,
    Effects,
    NewSession,
    Row,
    Snapshot,
    Status,
    follow,
)

_DELETE_IMPORTS = """
    WITH gone AS (DELETE FROM tabletale.sessions WHERE importer IS NOT NULL AND {} RETURNING id),
        _ AS (DELETE FROM tabletale.entries WHERE session = ANY (ARRAY(TABLE gone)))
    DELETE FROM tabletale.snapshots WHERE session = ANY (ARRAY(TABLE gone))
"""
_DELETE_DEAD_IMPORTS = _DELETE_IMPORTS.format("pg_try_advisory_xact_lock(importer)")
_DELETE_OWN_IMPORT = _DELETE_IMPORTS.format("id = %s AND importer = %s")
_DELETE_DEAD_STAGED = """
    DELETE FROM tabletale.attachments
    WHERE staged_by IS NOT NULL AND pg_try_advisory_xact_lock(staged_by)
"""
_UNSTAGE = "DELETE FROM tabletale.attachments WHERE session = %s AND staged_by = %s"
_STAGED = "FROM tabletale.attachments WHERE session = %s AND staged_by = %s AND digest = ANY (%s)"
_STAGE = "SELECT tabletale.stage(%s, %s, %b::text[], %b::bigint[], %b::integer[], %b::bytea[])"
_RECALL = "UPDATE tabletale.sessions SET lease = NULL, epoch = epoch + 1"
_EXPIRE = """
    UPDATE tabletale.sessions SET leap = greatest(leap, now - seen), seen = now, status = CASE
        WHEN since + greatest(leap, now - seen) + %s <= now THEN 'purged' ELSE status
    END
    FROM (SELECT %s::bigint AS now) AS _ WHERE status = 'deleted' AND importer IS NULL
"""
# One statement for a whole batch. CASE runs its arms in order, so a repeat is never appended.
_APPEND_UNLESS_REPEATED = """
    SELECT CASE
        WHEN (
            SELECT min(seq + 0) FROM tabletale.entries  -- Plain min(seq) could scan by seq.
            WHERE session = one->>'session' AND fingerprint = decode(first->>3, 'base64')
                AND seat = first->>1 AND command_id = decode(first->>2, 'base64')
        ) <= (one->'head')::bigint THEN 'repeated'
        WHEN EXISTS (SELECT FROM tabletale.append(
            jsonb_build_array(one), NULL,
            CASE WHEN one->'effects'->>'title' IS NULL THEN %s::bigint END  -- A rename is not play.
        )) THEN 'conflict'
        WHEN one ? 'attachments' THEN tabletale.attach(one->>'session', one->'attachments')
    END
    FROM jsonb_array_elements(%s::jsonb) one, LATERAL (SELECT one->'rows'->0) AS rows (first)
"""


class PostgresStore(PostgresReader):
    def __init__(self, address: Address) -> None:
        super().__init__(Pool(address, primary=True))
        with self._pool.opening() as db:
            migrate(db, address)
            # One transaction, so that no import outlives the attachments that it has staged.
            db.execute(f"{_DELETE_DEAD_STAGED}; {_DELETE_DEAD_IMPORTS}")
        # An unfinished import or a staged attachment bears this number. The lock guards no write:
        # it tells others that the writer is alive, since it ends with the connection.
        self._importer = secrets.randbits(63)
        alive = f"SELECT pg_advisory_lock_shared({self._importer})"
        self._writer = Pool(address, primary=True, setup=alive)

    def create(self, new: NewSession, rows: Sequence[Row], effects: Effects = NO_EFFECTS) -> None:
        self._free_id(new.id)
        first = Append(new.id, 0, rows, effects)
        with self._staging([first]), self._transaction() as db:
            _add_session(db, new, None)
            if not follow(new.id, 0, rows) or not _append(db, first):
                raise Conflict(new.id, rows[0].seq - 1)

    def append(self, batch: Sequence[Append]) -> list[Conflict | Repeated | None]:
        # No log ends at -1, so that is how rows that are out of order get their refusal.
        sent = [
            a if follow(a.session, a.head, a.rows) else Append(a.session, -1, ()) for a in batch
        ]
        with self._staging(sent), self._writer.borrow(writing=True) as db:
            values = (time.time_ns() // 1_000_000, _encode(sent))
            refusals = db.execute(_APPEND_UNLESS_REPEATED, values, prepare=True).fetchall()
        return [
            why and (Repeated() if why == "repeated" else Conflict(append.session, append.head))
            for append, (why,) in zip(batch, refusals, strict=True)
        ]

    def begin_import(self, new: NewSession) -> None:
        self._pool.select(f"{_DELETE_DEAD_IMPORTS} RETURNING 1")
        self._free_id(new.id)
        with self._transaction() as db:
            _add_session(db, new, self._importer)

    def import_rows(self, session: str, rows: Sequence[Row]) -> None:
        with self._transaction() as db:
            head = self._import_head(db, session)
            if not follow(session, head, rows):
                raise Conflict(session, rows[0].seq - 1)
            _append(db, Append(session, head, rows), self._importer)

    def finish_import(self, session: str, effects: Effects = NO_EFFECTS) -> None:
        with self._staging([Append(session, 0, (), effects)]), self._transaction() as db:
            last = Append(session, self._import_head(db, session), (), effects)
            _append(db, last, self._importer)
            db.execute(
                "UPDATE tabletale.attachments SET staged_by = NULL"
                " WHERE session = %s AND staged_by = %s",
                (session, self._importer),
            )
            db.execute("UPDATE tabletale.sessions SET importer = NULL WHERE id = %s", (session,))

    def abandon_import(self, session: str) -> None:
        with self._writer.borrow(writing=True) as db:
            db.execute(_DELETE_OWN_IMPORT, (key(session), self._importer))
            db.execute(_UNSTAGE, (key(session), self._importer))

    def set_status(self, session: str, was: Status, status: Status, time: int) -> bool:
        with self._writer.borrow(writing=True) as db:
            changed = db.execute(
                f"{_RECALL}, status = %s, since = %s, seen = %s, leap = 0"
                " WHERE id = %s AND importer IS NULL AND status = %s AND status <> 'purged'",
                (status, time, time, key(session), was),
            )
            return changed.rowcount > 0

    def recall(self, session: str) -> int:
        found = self._writer.select(
            f"{_RECALL} WHERE id = %s AND importer IS NULL"
            " AND status IN ('active', 'archived') RETURNING epoch",
            key(session),
        )
        return int(found[0][0]) if found else -1  # No session has that epoch.

    def expire(self, now: int) -> None:
        with self._writer.borrow(writing=True) as db:
            db.execute(_EXPIRE, (BIN_MS, now))

    def sweep(self) -> bool:
        [(more,)] = self._writer.select("SELECT tabletale.sweep(%s, %s)", SWEPT_ROWS, SWEPT_PIECES)
        return bool(more)

    def stage(self, session: str, pieces: Sequence[Piece]) -> None:
        with self._writer.borrow() as db:
            db.execute(_STAGE, (session, self._importer, *map(list, zip(*pieces, strict=True))))

    def unstage(self, session: str, digests: Collection[str]) -> None:
        with self._writer.borrow() as db:
            values = (session, self._importer, list(digests))
            # Deleting takes a lock that all servers' attachments wait for, so it looks first.
            if db.execute(f"SELECT {_STAGED} LIMIT 1", values).rowcount:
                db.execute(f"DELETE {_STAGED}", values)

    def commit_staged(self, session: str, digest: str) -> None:
        with self._writer.borrow(writing=True) as db:
            db.execute(
                "UPDATE tabletale.attachments SET staged_by = NULL"
                " WHERE session = %s AND digest = %s",
                (session, digest),
            )

    def save_pack(self, digest: str, body: bytes) -> None:
        with self._writer.borrow(writing=True) as db:
            db.execute(
                "INSERT INTO tabletale.packs VALUES (%s, %b)"
                " ON CONFLICT (digest) DO UPDATE SET body = excluded.body",
                (digest, body),
            )

    def save_snapshot(self, snapshot: Snapshot) -> None:
        with self._writer.borrow(writing=True) as db:
            db.execute(
                "INSERT INTO tabletale.snapshots SELECT id, %s, %s, %b FROM tabletale.sessions"
                " WHERE id = %s AND coalesce(importer = %s, true) AND status <> 'purged'"
                " FOR KEY SHARE ON CONFLICT (session, seq)"
                " DO UPDATE SET version = excluded.version, body = excluded.body",
                (snapshot.seq, snapshot.version, snapshot.body, snapshot.session, self._importer),
            )

    def delete_snapshots(self, session: str | None = None) -> None:
        with self._writer.borrow(writing=True) as db:
            if session is None:
                db.execute("DELETE FROM tabletale.snapshots")
            else:
                db.execute("DELETE FROM tabletale.snapshots WHERE session = %s", (key(session),))

    def close(self) -> None:
        self._writer.close()
        super().close()

    def _free_id(self, session: str) -> None:
        query = "SELECT 1 FROM tabletale.sessions WHERE id = %s AND status = 'purged'"
        while self._writer.select(query, key(session)):
            self.sweep()

    @contextmanager
    def _staging(self, appends: Sequence[Append]) -> Iterator[None]:
        """Stages the attachments that are not all there, and then drops those left uncommitted.

        Their bytes go in statements of their own, so no session's row is locked while they travel.
        """
        wanted = [(a.session, a.effects.attachments) for a in appends if a.effects.attachments]
        query = "SELECT digest, count(*) FROM tabletale.pieces WHERE digest = ANY (%s) GROUP BY 1"
        try:
            for session, bodies in wanted:
                stored = dict(self._writer.select(query, list(bodies)))
                lacking = [
                    (d, b) for d, b in bodies.items() if stored.get(d) != piece_count(len(b))
                ]
                for pieces in in_batches(lacking):
                    self.stage(session, pieces)
            yield
        finally:
            for session, bodies in wanted:
                with suppress(StoreFailure):
                    self.unstage(session, bodies)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        """Only for a session that nobody plays yet: its locks would outlast a lease."""
        with self._writer.borrow(writing=True) as db, db.transaction():
            yield db

    def _import_head(self, db: Connection, session: str) -> int:
        query = "SELECT head FROM tabletale.sessions WHERE id = %s AND importer = %s FOR UPDATE"
        found = db.execute(query, (key(session), self._importer)).fetchone()
        if found is None:
            raise NoImport(session)
        return int(found[0])


def _add_session(db: Connection, new: NewSession, importer: int | None) -> None:
    times, standing = (new.created, new.played or new.created), (new.status, new.since)
    added = db.execute(
        "INSERT INTO tabletale.sessions"
        " (id, title, ruleset, created, played, head_hash, importer, status, since, seen)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING",
        (new.id, new.title, new.ruleset, *times, GENESIS, importer, *standing, new.since),
    )
    if not added.rowcount:
        raise SessionExists(new.id)


def _append(db: Connection, append: Append, importer: int | None = None) -> bool:
    """Whether it was stored."""
    query = "SELECT tabletale.append(%s::jsonb, %s::bigint, NULL)"
    if db.execute(query, (_encode([append]), importer), prepare=True).rowcount:
        return False
    if append.effects.attachments:
        wanted = msgspec.json.encode(_sizes(append.effects)).decode()
        db.execute("SELECT tabletale.attach(%s, %s::jsonb)", (append.session, wanted))
    return True


def _sizes(effects: Effects) -> dict[str, tuple[int, int]]:
    return {d: (len(body), piece_count(len(body))) for d, body in effects.attachments.items()}


def _encode(batch: Sequence[Append]) -> str:
    """One JSON text is far cheaper to build than arrays."""
    return msgspec.json.encode([_plain(append) for append in batch]).decode()


def _plain(append: Append) -> dict[str, Any]:
    plain = {
        "session": append.session,
        "head": append.head,
        "epoch": append.epoch,
        "rows": [
            (seq, seat, id.encode(), mark(seat, id), body, hash)
            for _, seq, seat, id, body, hash in append.rows
        ],
    }
    if (effects := append.effects) is not NO_EFFECTS:
        plain["effects"] = {
            "tokens": list(effects.tokens.items()),  # jsonb would sort the keys of a map.
            "joins": dict(effects.joins),
            "packs": dict(effects.packs),
            "title": effects.title,
        }
        if effects.attachments:
            plain["attachments"] = _sizes(effects)
    return plain
