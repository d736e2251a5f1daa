"""Finds an entry by its command id, with no index to write on each append.

When a log completes a block of entries, their fingerprints are saved twice: as a block, which says
where to look for a retry, and in a sorted run, which is what a `CommandFilter` loads. The entries
after the last block are simply scanned.
"""

import sqlite3
from array import array
from collections.abc import Iterable

from tabletale.data.store.command_filter import (
    BLOCK,
    RUN,
    CommandFilter,
    decode_run,
    encode_run,
    fingerprint,
    merge,
)
from tabletale.data.store.records import Row

_IDS = "SELECT seat, command_id FROM log WHERE session = ? AND seq >= ?"


def index_blocks(db: sqlite3.Connection, added: Iterable[Row]) -> None:
    """Save the blocks that these rows have completed."""
    for row in added:
        if row.seq % BLOCK:
            continue
        session, first = row.session, row.seq - BLOCK + 1
        ids = db.execute(f"{_IDS} AND seq < ?", (session, first, first + BLOCK)).fetchall()
        fingerprints = array("I", [fingerprint(seat, command_id) for seat, command_id in ids])
        db.execute(
            "INSERT OR REPLACE INTO command_blocks VALUES (?, ?, ?)",
            (session, first, encode_run(fingerprints)),
        )
        key = (session, first // RUN * RUN + 1)
        stored = db.execute(
            "SELECT fingerprints FROM command_runs WHERE session = ? AND first = ?", key
        ).fetchone()
        run = merge(decode_run(stored[0] if stored else b""), fingerprints)
        db.execute("INSERT OR REPLACE INTO command_runs VALUES (?, ?, ?)", (*key, encode_run(run)))


def load_filter(db: sqlite3.Connection, session: str) -> CommandFilter:
    # The tail is found first, so a block completed meanwhile is seen twice rather than missed.
    tail = _tail(db, session)
    runs = db.execute(
        "SELECT fingerprints FROM command_runs WHERE session = ? ORDER BY first", (session,)
    )
    known = CommandFilter(decode_run(stored) for (stored,) in runs)
    for seat, command_id in db.execute(_IDS, (session, tail)).fetchall():
        known.add(seat, command_id)
    return known


def find_seq(db: sqlite3.Connection, session: str, seat: str, command_id: str) -> int | None:
    def scan(first: int) -> int | None:
        found = db.execute(
            "SELECT seq FROM log WHERE session = ? AND seq >= ? AND seq < ?"
            " AND seat = ? AND command_id = ? ORDER BY seq LIMIT 1",
            (session, first, first + BLOCK, seat, command_id),
        ).fetchone()
        return int(found[0]) if found else None

    # Nearly every retry is of a recent command, so the search runs from the newest to the oldest.
    if seq := scan(_tail(db, session)):
        return seq
    wanted = encode_run(array("I", [fingerprint(seat, command_id)]))
    before = 2**62
    while block := db.execute(
        "SELECT first FROM command_blocks WHERE session = ? AND first < ?"
        " AND instr(fingerprints, ?) ORDER BY first DESC LIMIT 1",
        (session, before, wanted),
    ).fetchone():
        before = block[0]
        if seq := scan(before):
            return seq
    return None


def _tail(db: sqlite3.Connection, session: str) -> int:
    """The first seq that is in no block."""
    query = "SELECT max(first) FROM command_blocks WHERE session = ?"
    (last_block,) = db.execute(query, (session,)).fetchone()
    return last_block + BLOCK if last_block else 1
