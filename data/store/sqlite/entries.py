"""The `entries` table, laid out so that a commit for many sessions writes few pages.

A commit costs by the page. Keyed by (session, seq), it would write a page for every session in
it. So rows lie in the order of their arrival, and the one index is (recent, session, seq): new
entries share a few pages at its end, until enough have gathered to be filed all at once.

A session's recent entries always follow its filed ones, so (recent, seq) is the log's order.
"""

import sqlite3
from collections.abc import Sequence
from itertools import chain

from tabletale.data.store.records import Row

RECENT_ROWS = 512
INSERT_ROWS = 100
"""The most rows in one INSERT. Each length is a statement that SQLite keeps prepared."""

# Naming both values of `recent` is what lets a query use the index.
OF_SESSION = "recent IN (0, 1) AND session = ?"
FORWARD = "ORDER BY recent, seq"
BACKWARD = "ORDER BY recent DESC, seq DESC"
_HEAD_ROWID = f"""(
    SELECT rowid FROM entries WHERE recent IN (0, 1) AND session = sessions.id {BACKWARD} LIMIT 1
)"""
WITH_HEADS = f"sessions LEFT JOIN entries ON entries.rowid = {_HEAD_ROWID}"
"""Each session beside its last entry. Reading the head from the log spares each append a write."""


def insert(db: sqlite3.Connection, rows: Sequence[Row]) -> None:
    for start in range(0, len(rows), INSERT_ROWS):
        some = rows[start : start + INSERT_ROWS]
        places = ",".join(["(?,?,?,?,?,?,1)"] * len(some))
        added = db.execute(f"INSERT INTO entries VALUES {places}", [*chain.from_iterable(some)])
        # Rowids count up by one, so this holds once in every RECENT_ROWS rows.
        if (added.lastrowid or 0) % RECENT_ROWS < len(some):
            db.execute("UPDATE entries SET recent = 0 WHERE recent = 1")
