"""Logs for a store to hold."""

from tabletale.data.chain import GENESIS, link
from tabletale.data.store.records import NO_EFFECTS, Append, NewSession, Row


def new(session, created=1000):
    return NewSession(session, f"The tale of {session}", "swill", created)


def log(session, length, size=0):
    rows, previous = [], GENESIS
    for seq in range(1, length + 1):
        body = b"\x00\xff entry %d" % seq + bytes(size)
        previous = link(previous, body)
        rows.append(Row(session, seq, f"s{seq % 3}", f"c{seq}", body, previous))
    return rows


def append_of(*rows, effects=NO_EFFECTS):
    return Append(rows[0].session, rows[0].seq - 1, rows, effects)
