"""Long campaigns for the benchmarks, played straight into a store with no server."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

from tabletale.data.chain import link
from tabletale.data.entries import Entry, encode
from tabletale.data.packs.loader import starter_pack
from tabletale.data.store.interface import Store
from tabletale.data.store.location import open_store
from tabletale.data.store.records import Append, Row
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.features.table.pack_additions import AddPack
from tabletale.domain.features.table.seat_commands import Join
from tabletale.domain.features.undo.trail import Jumped
from tabletale.domain.kernel.audience import FIRST_GM, HOST
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.content import Pack
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.combat import current_turn
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.lines import parse_line
from tabletale.server.log.drafts import Submission, draft
from tabletale.server.log.history import Fold, History, snapshot_of
from tabletale.server.log.opening import draft_opening, store_opening
from tabletale.server.requests.packs import Invent

RULES = "swill"
HEROES = {"Ana": "brakka", "Ben": "wren", "Cy": "osric", "Di": "maud"}
NIGHT = 500

_PROSE = "The miller knows more than he says about the marsh. " * 4
_INVENTIONS = (
    "invent monster Troll 7777 health=90 fight=18 damage=9",
    'invent item Tea 7777 value="5 sc" heal=1d6',
    "invent material Ore 7777 absorbance=777700 reactivity=1",
)
"""The night's number takes the place of 7777."""


class Campaign:
    """Four heroes and their GM. Call `fold` to store what they have played."""

    def __init__(self, store: Store) -> None:
        opening = draft_opening(RULES, Open("bench", (starter_pack(RULES),)), 0)
        store_opening(store, opening)
        self.store, self.head = store, opening.head
        self.history = History(store, self.head.session, RULES)
        self.nights = 0
        self._unsaved: list[Append] = []
        self._folded = State(RULES)
        for name, hero in HEROES.items():
            self.send(HOST.id, Join(name))
            self.type(f"pick {hero}", f"s{self.head.state.seq}")
            # A hero who died would lose items that a later night moves.
            self.type(f"set {hero} Extra health to 500")
        self.type("rest")
        self._start = self.head.state
        self._inventions = [self._pack_of(line) for line in _INVENTIONS]

    def play_until(self, nights: int) -> None:
        """Each night is decided on the first night's state, which is much quicker. Events are
        outcomes, so folding them all gives the grown campaign, though not a log that verifies."""
        while self.nights < nights:
            self.nights += 1
            now = self.head.state
            self.head = self.head._replace(state=replace(self._start, seq=now.seq, rolls=now.rolls))
            self._play_night(self.nights)
        self.head = self.head._replace(state=self.fold())

    def _play_night(self, n: int) -> None:
        """3 fights, 3 inventions, 3 notes, 2 handouts, 2 encounters and 2 discoveries."""
        for invention in self._inventions:
            self.fight(goblins=1)
            self.type(f"note {_PROSE}")
            entries = json.loads(invention.replace("7777", str(n)))
            self.send(FIRST_GM, AddPack(pack=Pack.of("invention", entries), invented=True))
        self.type(f"grant 5 ore-{n} to Wren")
        for k in 2, 3:
            self.type(f'handout "Letter {n} {k}" {_PROSE}')
            self.type(f'show "Letter {n} {k}"')
            self.type(f'prepare "Ambush {n} {k}" with 4 goblin')
            self.type(f"as Wren combine {k} ore-{n}")
            self.type(f"name it Salt {n} {k}")
            self.type(f"as Wren drop Salt {n} {k}")
        self.type("clear piles")

    def _pack_of(self, line: str) -> str:
        invent = parse_line(line, catalogue(RULES), (Invent,))
        assert isinstance(invent, Invent)
        return json.dumps(invent.prepare(self._start).pack.entries)

    def fight(self, goblins: int) -> None:
        """With talk and free rolls between the blows."""
        self.type(f"spawn goblin {goblins}")
        self.type("fight")
        while turn := current_turn(self.head.state):
            everyone = CHARACTERS.of(self.head.state)
            actor = everyone[turn.character]
            foe = next(c for c in everyone.values() if c.side != actor.side and not c.dead)
            self.type(f"as {actor.id} attack {foe.id}")
            if self.head.state.seq % 3 == 0:
                self.type("say Mind the one behind you!" if self.head.state.seq % 2 else "r 3d6")
        for each in CHARACTERS.of(self.head.state).values():
            if each.dead or not each.is_hero:
                self.type(f"{'revive' if each.is_hero else 'dismiss'} {each.id}")
        with suppress(Refusal):
            self.type("clear piles")
        self.type("rest")

    def type(self, line: str, seat: str = FIRST_GM) -> None:
        command = parse_line(line, catalogue(RULES))
        assert isinstance(command, Command)
        self.send(seat, command)

    def send(self, seat: str, command: Command) -> None:
        if command.about_past:
            self.save()
        sender = SEATS.of(self.head.state).get(seat, HOST)
        submission = Submission(sender, f"c{self.head.state.seq}", "", command)
        drafted = draft(self.head, submission, 0, self.history)
        self._unsaved.append(drafted.append)
        self.head = drafted.head

    def save(self) -> None:
        appends, self._unsaved = self._unsaved, []
        if appends and any(self.store.append(appends)):
            raise RuntimeError("The store refused an entry.")

    def fold(self) -> State:
        """Saves the entries and the snapshots that are due, and gives the log's last state."""
        self.save()
        session, store = self.head.session, self.store
        fold = Fold(self.history, lambda due: store.save_snapshot(snapshot_of(session, due)))
        self._folded = fold.state_from(self._folded, None)
        return self._folded


def write_campaign(db: Path, size: int) -> str:
    """Makes a database with one session of this many entries, and gives its id.

    Events are outcomes, so one night of fights and an undo can be stored again and again under new
    numbers, and it folds just as it did. Only what points at another entry has to move.
    """
    with closing(open_store(str(db))) as store:
        night = Campaign(store)
        start = night.head.state.seq
        while night.head.state.seq - start < NIGHT:
            night.fight(goblins=4)
        night.type("spawn goblin")
        night.type("undo")
        night.save()
        session, state, hash = night.head
        later = islice(_again([*night.history.entries(start + 1)]), size - state.seq)
        while batch := list(islice(later, 5000)):
            rows = []
            for entry in batch:
                body = encode(entry).body
                hash = link(hash, body)
                rows.append(Row(session, entry.seq, entry.seat, entry.id, body, hash))
            store.append([Append(session, rows[0].seq - 1, rows)])
        night.fold()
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
