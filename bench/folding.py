"""Folding a real game's log from SQLite, against the `eventsourcing` library replaying it.

The peer is no dependency of ours: `pip install eventsourcing` to compare with it.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from bench.campaign import RULES, write_campaign
from bench.measuring import figure, ratio, seconds
from tabletale.data.entries import encode
from tabletale.data.store.location import open_reader
from tabletale.domain.kernel.state import State
from tabletale.server.log.history import History

ENTRIES = 10_000


@cache
def peer_aggregate() -> Any:
    """The peer stores the same events, and only counts them as it replays: it applies no rule."""
    domain = import_module("eventsourcing.domain")

    class Session(domain.Aggregate):  # type: ignore[name-defined,misc]
        __qualname__ = "Session"

        def __init__(self) -> None:
            self.seen = 0

        @domain.event("Happened")  # type: ignore[untyped-decorator]
        def happen(self, fields: dict[str, Any]) -> None:
            self.seen += 1

    globals()["Session"] = Session  # It finds its classes again by their module and name.
    return Session


def peer_replay(db: Path, events: list[dict[str, Any]]) -> Callable[[], object]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(db)}
    app = import_module("eventsourcing.application").Application(env=settings)
    session = peer_aggregate()()
    for fields in events:
        session.happen(fields)
    app.save(session)
    assert app.repository.get(session.id).seen == len(events)
    return lambda: app.repository.get(session.id)


def run() -> None:
    with TemporaryDirectory() as folder:
        db = Path(folder, "ours.db")
        session = write_campaign(db, ENTRIES)
        with closing(open_reader(str(db))) as reader:
            history = History(reader, session, RULES)
            told = (event for entry in history.entries() for event in entry.events)
            events = [msgspec.msgpack.decode(encode(event).body) for event in told]
            figure(f"events, in {ENTRIES:,} entries", len(events))
            ours = seconds(lambda: deque(history.fold(State(RULES)), 1), 7, time.process_time)
        figure(
            "Tabletale: read, decode and apply, with no snapshot", len(events) / ours, "events/s"
        )
        try:
            same = peer_replay(Path(folder, "same.db"), events)
        except ModuleNotFoundError:
            print("  `pip install eventsourcing` to compare with it.")
            return
        empty = peer_replay(Path(folder, "empty.db"), [{}] * len(events))
        for label, replay in (("the same events", same), ("empty events", empty)):
            theirs = seconds(replay, 3, time.process_time)
            figure(f"eventsourcing: {label}", len(events) / theirs, "events/s")
            ratio("  Tabletale's speed, as a multiple", theirs, ours)
