"""Reading a PostgreSQL store."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, LiteralString
from zlib import crc32

from tabletale.data.store import pieces
from tabletale.data.store.citations import cited_in_log
from tabletale.data.store.copying import copy_to_file
from tabletale.data.store.postgres.address import Address
from tabletale.data.store.postgres.pool import Connection, Pool
from tabletale.data.store.postgres.schema import (
    FIRST_WITH_ATTACHMENTS,
    FIRST_WITH_STATUSES,
    OLDEST_READABLE,
    require_readable,
    schema_version,
)
from tabletale.data.store.records import Row, SessionInfo, Snapshot

PAGE_ROWS = 256
END = 2**62

_SESSIONS = """
    SELECT id, title, ruleset, created, head, head_hash, played, status, since, leap
    FROM tabletale.sessions {} WHERE importer IS NULL AND status <> 'purged'
"""
_ALL_ACTIVE = ", (VALUES ('active', 0, 0)) AS _ (status, since, leap)"
_SHOWN = "session = (SELECT id FROM tabletale.sessions WHERE id = %s AND importer IS NULL)"
_ROWS = f"SELECT session, seq, seat, command_id, body, hash FROM tabletale.entries WHERE {_SHOWN}"
_SNAPSHOTS = f"SELECT session, seq, version, body FROM tabletale.snapshots WHERE {_SHOWN}"
_ATTACHED = "session = %s AND staged_by IS NULL"
_SIZE = """
    SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
    WHERE relnamespace = 'tabletale'::regnamespace AND relkind = 'r'
"""
_PIECES = f"""
    SELECT body FROM tabletale.attachments JOIN tabletale.pieces USING (digest)
    WHERE {_ATTACHED} AND digest = %s AND number BETWEEN %s AND %s ORDER BY number
"""


def key(text: str) -> str:
    """A URL or a command line can bring what PostgreSQL's text cannot hold. No id holds it."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def mark(seat: str, command_id: str) -> bytes:
    """The short key by which the index finds a command. Several commands may share one."""
    return crc32(f"{seat} {command_id}".encode()).to_bytes(4)


def open_postgres_reader(address: Address) -> "PostgresReader":
    pool = Pool(address, primary=False)
    with pool.opening() as db:
        require_readable(db, address)
    return PostgresReader(pool)


def has_had_sessions(address: Address) -> bool:
    pool = Pool(address, primary=False)
    with closing(PostgresReader(pool)) as reader:
        with pool.opening() as db:
            version = schema_version(db, address)
        # Tables that are too old to read are not empty.
        return bool(version) and (version < OLDEST_READABLE or not reader.is_unused())


class PostgresReader:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._version = 0

    def sessions(self) -> list[SessionInfo]:
        found = self._select_sessions("ORDER BY played DESC, number DESC")
        return [SessionInfo(*values) for values in found]

    def is_unused(self) -> bool:
        ever: LiteralString = "SELECT 1 FROM tabletale.sessions WHERE importer IS NULL"
        if self._has(FIRST_WITH_STATUSES):
            ever += " UNION ALL SELECT 1 FROM tabletale.store WHERE purged > 0"
        return not self._select(f"{ever} LIMIT 1")

    def session(self, session: str) -> SessionInfo | None:
        found = self._select_sessions("AND id = %s", key(session))
        return SessionInfo(*found[0]) if found else None

    def rows(
        self, session: str, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Row]:
        info = self.session(session)
        if info is None:
            return
        first, last = max(first, 1), info.head if last is None else min(last, info.head)
        # A page is a range and not a LIMIT, which stale statistics can turn into a sort of it all.
        query = f"{_ROWS} AND seq BETWEEN %s AND %s ORDER BY seq"
        starts = range(first, last + 1, PAGE_ROWS)
        for start in reversed(starts) if backward else starts:
            page = self._select(query, session, start, min(start + PAGE_ROWS - 1, last))
            yield from map(_row, reversed(page) if backward else page)

    def is_whole(self, session: str, last: int) -> bool:
        query = f"SELECT count(*) FROM tabletale.entries WHERE {_SHOWN} AND seq BETWEEN 1 AND %s"
        return self._select(query, key(session), last) == [(last,)]

    def find_command(self, session: str, seat: str, command_id: str) -> Row | None:
        found = self._select(f"{_ROWS} AND fingerprint = %s", key(session), mark(seat, command_id))
        alike = sorted(map(_row, found))
        return next((r for r in alike if (r.seat, r.command_id) == (seat, command_id)), None)

    def tokens(self, session: str) -> dict[str, str]:
        query = "SELECT holder, token FROM tabletale.tokens WHERE session = %s ORDER BY number"
        return dict(self._select(query, key(session)))

    def joins(self, session: str) -> dict[str, str]:
        query = "SELECT secret_hash, seat FROM tabletale.joins WHERE session = %s"
        return dict(self._select(query, key(session)))

    def pack(self, digest: str) -> bytes | None:
        found = self._select("SELECT body FROM tabletale.packs WHERE digest = %s", key(digest))
        return found[0][0] if found else None

    def packs(self) -> list[str]:
        return sorted(digest for (digest,) in self._select("SELECT digest FROM tabletale.packs"))

    def citations(self, session: str) -> set[str]:
        if not self._has(FIRST_WITH_STATUSES):
            return cited_in_log(self, session)
        query = "SELECT digest FROM tabletale.citations WHERE session = %s"
        return {digest for (digest,) in self._select(query, key(session))}

    def attachment(
        self, session: str, digest: str, start: int = 0, stop: int = pieces.END
    ) -> bytes | None:
        numbers = pieces.numbers_between(start, stop)
        found = self._select_attached(_PIECES, key(session), key(digest), *numbers)
        return pieces.joined(found, start, stop)

    def attachments(self, session: str, after: str = "", most: int = pieces.END) -> dict[str, int]:
        query = f"SELECT digest, size FROM tabletale.attachments WHERE {_ATTACHED}"
        query += " AND digest > %s ORDER BY digest LIMIT %s"
        return dict(self._select_attached(query, key(session), after, most))

    def snapshot(self, session: str, version: str, at: int | None = None) -> Snapshot | None:
        found = self._select(
            f"{_SNAPSHOTS} AND version = %s AND seq <= %s ORDER BY seq DESC LIMIT 1",
            key(session),
            version,
            END if at is None else max(0, min(at, END)),
        )
        return Snapshot(*found[0]) if found else None

    def snapshots(self, session: str) -> Iterator[Snapshot]:
        query, seq = f"{_SNAPSHOTS} AND seq > %s ORDER BY seq LIMIT 1", -1
        while found := self._select(query, key(session), seq):
            yield (snapshot := Snapshot(*found[0]))
            seq = snapshot.seq

    def backup(self, destination: Path) -> None:
        with closing(Pool(self._pool.address, primary=False)) as pool, pool.borrow() as db:
            db.execute("SET idle_in_transaction_session_timeout = 0")
            db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            ((size,),) = db.execute(_SIZE).fetchall()
            copy_to_file(_Moment(pool, db), destination, size)

    def close(self) -> None:
        self._pool.close()

    def _select(self, query: LiteralString, *values: object) -> list[Any]:
        return self._pool.select(query, *values)

    def _has(self, version: int) -> bool:
        """Whether the tables are that new. A writer may upgrade them at any moment."""
        if self._version < version:
            [(self._version,)] = self._select("SELECT version FROM tabletale.store")
        return self._version >= version

    def _select_sessions(self, clause: LiteralString, *values: object) -> list[Any]:
        query = _SESSIONS.format("" if self._has(FIRST_WITH_STATUSES) else _ALL_ACTIVE)
        return self._select(f"{query} {clause}", *values)

    def _select_attached(self, query: LiteralString, *values: object) -> list[Any]:
        """A database from before attachments has none, until a writer upgrades it."""
        return self._select(query, *values) if self._has(FIRST_WITH_ATTACHMENTS) else []


class _Moment(PostgresReader):
    """Reads within one transaction, and so sees nothing that is committed later."""

    def __init__(self, pool: Pool, db: Connection) -> None:
        super().__init__(pool)
        self._db = db

    def _select(self, query: LiteralString, *values: object) -> list[Any]:
        return self._db.execute(query, values, binary=True).fetchall()


def _row(values: tuple[Any, ...]) -> Row:
    session, seq, seat, command_id, body, hash = values
    return Row(session, seq, seat, command_id.decode(), body, hash)
