"""A very long log of a real game, made quickly: one night is played, and then played again.

Events are outcomes, so a night's entries can be stored again under new numbers, and they fold just
as they did. Only what points at another entry has to move.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

from tabletale.data.chain import link
from tabletale.data.entries import Entry, encode
from tabletale.data.packs.loader import starter_pack
from tabletale.data.snapshots import encode_state, snapshot_version
from tabletale.data.store.interface import Store
from tabletale.data.store.location import open_store
from tabletale.data.store.records import Append, Row, Snapshot
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.features.table.seat_commands import Join
from tabletale.domain.features.undo.trail import Jumped
from tabletale.domain.kernel.audience import FIRST_GM, HOST
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.combat import current_turn
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.lines import parse_line
from tabletale.server.log.archive.log import snapshot_is_due
from tabletale.server.log.drafts import Submission, draft
from tabletale.server.log.history import History
from tabletale.server.log.opening import draft_opening, store_opening

RULES = "swill"
HEROES = {"Ana": "brakka", "Ben": "wren", "Cy": "osric", "Di": "maud"}
NIGHT = 500


class _Night:
    """Four heroes fight goblins, with talk and free rolls between the blows, and one undo."""

    def __init__(self, store: Store) -> None:
        opening = draft_opening(RULES, Open("bench", (starter_pack(RULES),)), 0)
        store_opening(store, opening)
        self.store, self.head = store, opening.head
        self.history = History(store, self.head.session, RULES)
        self.entries: list[Entry] = []
        for name, hero in HEROES.items():
            self._send(HOST.id, Join(name))
            self._type(f"pick {hero}", f"s{self.head.state.seq}")
        self.entries.clear()
        while len(self.entries) < NIGHT:
            self._fight()
        self._type("spawn goblin")
        self._type("undo")

    def _fight(self) -> None:
        self._type("spawn goblin 4")
        self._type("fight")
        while turn := current_turn(self.head.state):
            everyone = CHARACTERS.of(self.head.state)
            actor = everyone[turn.character]
            foe = next(c for c in everyone.values() if c.side != actor.side and not c.dead)
            self._type(f"as {actor.id} attack {foe.id}")
            if len(self.entries) % 3 == 0:
                self._type("say Mind the one behind you!" if self.head.state.seq % 2 else "r 3d6")
        for each in CHARACTERS.of(self.head.state).values():
            if each.dead or not each.is_hero:
                self._type(f"{'revive' if each.is_hero else 'dismiss'} {each.id}")
        with suppress(Refusal):
            self._type("clear piles")
        self._type("rest")

    def _type(self, line: str, seat: str = FIRST_GM) -> None:
        command = parse_line(line, catalogue(RULES))
        assert isinstance(command, Command)
        self._send(seat, command)

    def _send(self, seat: str, command: Command) -> None:
        sender = SEATS.of(self.head.state).get(seat, HOST)
        submission = Submission(sender, f"c{self.head.state.seq}", "", command)
        drafted = draft(self.head, submission, 0, self.history)
        self.store.append([drafted.append])
        self.head = drafted.head
        self.entries.append(drafted.entry)


def write_campaign(db: Path, size: int) -> str:
    """Makes a database with one session of this many entries, and gives its id."""
    with closing(open_store(str(db))) as store:
        night = _Night(store)
        session, state, hash = night.head
        later = islice(_again(night.entries), size - state.seq)
        while batch := list(islice(later, 5000)):
            rows = []
            for entry in batch:
                body = encode(entry).body
                hash = link(hash, body)
                rows.append(Row(session, entry.seq, entry.seat, entry.id, body, hash))
            store.append([Append(session, rows[0].seq - 1, rows)])
        version = snapshot_version(catalogue(RULES))
        for entry, state in night.history.fold(State(RULES)):
            if snapshot_is_due(entry):
                store.save_snapshot(Snapshot(session, state.seq, version, encode_state(state)))
    return session


def _again(night: list[Entry]) -> Iterator[Entry]:
    for shift in count(len(night), len(night)):
        for entry in night:
            seq, events = entry.seq + shift, tuple(_moved(e, shift) for e in entry.events)
            yield replace(entry, seq=seq, id=f"c{seq - 1}", events=events)


def _moved(event: Event, by: int) -> Event:
    if isinstance(event, Restored):
        return replace(event, to=event.to + by, entry=event.entry + by)
    if isinstance(event, Jumped):
        return replace(event, to=event.to + by, redo=event.redo + by)
    return event
