"""Connections that any thread may borrow, and what their errors mean."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, LiteralString

import psycopg
from psycopg import errors

from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.postgres.address import Address
from tabletale.domain.kernel.refusal import Refusal

Connection = psycopg.Connection[tuple[Any, ...]]

# A stronger synchronous_commit is left alone. The timeout frees the locks of a frozen process.
_SETTINGS = """
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') IN ('off', 'local');
"""
_FRESH_SECONDS = 0.1

log = logging.getLogger(__name__)


class Pool:
    """Holds as many connections as were ever in use at once. Each statement commits by itself."""

    def __init__(self, address: Address, *, primary: bool, setup: str = "") -> None:
        """With `primary`, a standby will not do. Each new connection runs `setup` first."""
        self.address = address
        self._options: dict[str, Any] = address.options | {"client_encoding": "UTF8"}
        if primary:
            self._options["target_session_attrs"] = "read-write"
        self._setup = (_SETTINGS + setup).encode()
        self._idle: list[tuple[Connection, float]] = []
        self._lock = Lock()
        self._closed = False

    def select(self, query: LiteralString, *values: object) -> list[tuple[Any, ...]]:
        with self.borrow() as db:
            return db.execute(query, values, binary=True).fetchall()

    @contextmanager
    def borrow(self, *, writing: bool = False) -> Iterator[Connection]:
        """Raises `StoreFailure` for whatever the database or the way to it does wrong."""
        db = None
        try:
            db = self._take()
            yield db
        except psycopg.DataError as error:
            raise Refusal("bad_text", f"PostgreSQL cannot store that: {_cause(error)}.") from error
        except psycopg.Error as error:
            unknown = writing and db is not None and db.closed
            if db:
                db.close()  # It may lead to a primary that has become a standby.
            raise _failure(error, unknown) from error
        finally:
            if db:
                self._give_back(db)

    @contextmanager
    def opening(self) -> Iterator[Connection]:
        """`borrow` for a first use: a failure tells the operator its cause, and closes the pool."""
        try:
            with self.borrow() as db:
                yield db
        except Refusal as refusal:
            self.close()
            if not isinstance(refusal, StoreFailure):
                raise
            message = f"Cannot use {self.address}: {refusal.cause}."
            raise Refusal("bad_database", message) from None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop()[0].close()

    def _take(self) -> Connection:
        while True:
            with self._lock:
                if self._closed:
                    raise StoreFailure("store_closed", "The database has been closed.")
                if not self._idle:
                    break
                db, since = self._idle.pop()
            if time.monotonic() - since < _FRESH_SECONDS or _is_alive(db):
                return db
            db.close()
        db = psycopg.connect(autocommit=True, **self._options)
        try:
            db.execute(self._setup)
        except BaseException:
            db.close()
            raise
        return db

    def _give_back(self, db: Connection) -> None:
        with self._lock:
            if self._closed or db.pgconn.transaction_status != psycopg.pq.TransactionStatus.IDLE:
                db.close()
            else:
                self._idle.append((db, time.monotonic()))


def _is_alive(db: Connection) -> bool:
    """Without a round trip: a database that stopped has sent its last words, and then closed."""
    try:
        db.pgconn.consume_input()
        db.pgconn.consume_input()
    except psycopg.OperationalError:
        return False
    return True


def _failure(error: psycopg.Error, unknown: bool) -> StoreFailure:
    """Players may read these sentences, so they name no host."""
    if isinstance(error, errors.DiskFull) and not unknown:
        message = "The database's disk is full, so that was not saved. The host must free room."
        return StoreFailure("store_full", message, cause=_cause(error))
    if error.sqlstate and not isinstance(error, psycopg.OperationalError):
        log.error("PostgreSQL refused a statement", extra={"cause": _cause(error)})
    message = "The database is not answering just now; try again in a moment."
    return StoreFailure("store_failed", message, outcome_unknown=unknown, cause=_cause(error))


def _cause(error: psycopg.Error) -> str:
    # Only the first line: the details of a failed statement can quote tokens.
    line = error.diag.message_primary or str(error).partition("\n")[0]
    return " ".join(line.removeprefix("connection failed: ").split()).rstrip(".")
