"""The entries table, laid out so that one commit for many sessions writes few pages.

A commit costs by the page. Keyed by (session, seq), it would write a page for every session in
it. So rows lie in the order of their arrival, with no index. Once enough have gathered, they are
filed in `places` all at once; until then, a reader looks through them. The view `log` does both.
"""

import sqlite3
from collections.abc import Sequence
from functools import cache
from itertools import chain

from tabletale.data.store.records import Row

UNFILED_ROWS = 1024
INSERT_ROWS = 100
"""The most rows in one INSERT. Each length is a statement that SQLite keeps prepared."""

_UNFILED = "entries WHERE number > (SELECT last FROM filed)"
WITH_HEADS = f"""sessions LEFT JOIN entries ON number = coalesce(
    (SELECT number FROM {_UNFILED} AND session = sessions.id ORDER BY number DESC LIMIT 1),
    (SELECT number FROM places WHERE session = sessions.id ORDER BY seq DESC LIMIT 1)
)"""
"""Each session beside its last entry. Reading the head from the log spares each append a write."""
HEAD = "coalesce(seq, (SELECT max(seq) FROM places WHERE session = sessions.id), 0)"
"""Of a row of `WITH_HEADS`. A last entry that was filed and then lost still counts."""


def insert(db: sqlite3.Connection, rows: Sequence[Row]) -> None:
    filed, last = db.execute("SELECT last, (SELECT max(number) FROM entries) FROM filed").fetchone()
    # Left to itself, SQLite would give out again the numbers of rows that were deleted.
    last = max(filed, last or 0)
    for start in range(0, len(rows), INSERT_ROWS):
        some = rows[start : start + INSERT_ROWS]
        db.execute(_insert_of(len(some)), [last + 1, *chain.from_iterable(some)])
        last += len(some)
    if last - filed >= UNFILED_ROWS:
        db.execute(f"INSERT OR REPLACE INTO places SELECT session, seq, number FROM {_UNFILED}")
        db.execute("UPDATE filed SET last = ?", (last,))


def delete(db: sqlite3.Connection, session: str) -> None:
    numbers = "SELECT number FROM log WHERE session = ?"
    db.execute(f"DELETE FROM entries WHERE number IN ({numbers})", (session,))
    db.execute("DELETE FROM places WHERE session = ?", (session,))


@cache
def _insert_of(rows: int) -> str:
    return "INSERT INTO entries VALUES (?,?,?,?,?,?,?)" + ",(NULL,?,?,?,?,?,?)" * (rows - 1)
