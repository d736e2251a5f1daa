"""One run: a session, its people, and a turn at a time of whatever the seed says happens next."""

import logging
import tempfile
from contextlib import ExitStack, suppress
from functools import cache
from math import inf
from pathlib import Path
from unittest.mock import patch

import msgspec

from tabletale.data.adventures import FIRST, adventure_folder
from tabletale.data.packs.loader import load_packs
from tabletale.data.store.failures import StoreFailure
from tabletale.domain.features.characters.monsters import Bystander
from tabletale.domain.features.maps.atlas import BlankMap
from tabletale.domain.features.maps.editor import EditMap
from tabletale.domain.features.maps.placing import Put
from tabletale.domain.features.pictures.things import changeable
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.board import ground_of
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.links import Bases
from tabletale.server.log.archive.log import stored_log
from tabletale.server.log.archive.verifying import verify
from tabletale.server.log.opening import draft_opening, store_opening
from tabletale.server.log.tokens import holder_of
from tabletale.server.ops.limits import Limits
from tabletale.server.requests.base import extra_requests
from tabletale.server.session.journal import Journal
from tabletale.server.session.live import LiveSession
from tests.data.packs.adventures import png
from tests.domain.features.maps.drawn import HALL, drawn
from tests.random_play.draft import Draft
from tests.random_play.player import RandomPlayer
from tests.simulator.ledger import Ledger
from tests.simulator.luck import Luck
from tests.simulator.machine import Machine
from tests.simulator.people import Asker, Broken, Person

_MEMORY = Path("/dev/shm")
"""Flushing to a real disk would take most of the time, and no simulated crash needs it."""
_SEATS = 5
_CROWD = 12
_IN_FLIGHT = 4
_PATIENCE = 4000
"""Turns without progress. A stalled client's heap of commands drains only at the rate limit."""
_PRYING = (
    "promote {other}",
    "reseed confirm",
    "links",
    "export",
    "export markdown as={other}",
    "history",
    "story seat={other}",
    "moment {seq} seat={other}",
)


def simulate(ruleset, seed, commands):
    """Sends so many different commands and gives the finished `Simulation`, or raises."""
    luck, errors = Luck(seed), _Errors()
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(dir=_MEMORY if _MEMORY.is_dir() else None)
        db = Path(stack.enter_context(folder)) / "simulated.db"
        stack.enter_context(patch("secrets.token_hex", lambda size: luck.randbytes(size).hex()))
        stack.enter_context(patch("secrets.choice", luck.choice))
        log = logging.getLogger("tabletale")
        stack.enter_context(patch.multiple(log, handlers=[errors], propagate=False))
        simulation = Simulation(db, ruleset, seed, luck)
        stack.callback(lambda: simulation.machine.store.close())
        try:
            simulation.run(commands)
            assert not errors.records, "the server logged an error"
        except (Exception, Broken) as caught:
            error = caught.__cause__ if isinstance(caught, Broken) else caught
            for record in errors.records[:1]:
                error.add_note(logging.Formatter().format(record))
            error.add_note(
                f"At entry {simulation.ledger.state.seq}. To repeat it: python -m tests.simulator "
                f"--rules {ruleset} --seed {seed} --commands {commands}"
            )
            raise error from None
    return simulation


@cache
def _shelf(ruleset, adventure):
    return load_packs(ruleset, [adventure_folder(FIRST)] if adventure else [])


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


class Simulation:
    def __init__(self, db, ruleset, seed, luck):
        self.luck = luck
        self.sent = 0
        self.machine = Machine(db, luck, lambda: self.ledger.read_on())
        self.player = RandomPlayer(ruleset, seed)
        self._queries = [*catalogue(ruleset).queries.values(), *extra_requests()]
        self._queries = [each for each in self._queries if not issubclass(each, Command)]
        self._limits = Limits(
            rate=luck.choice((0, 0, 2)),
            unsent_bytes=luck.choice((5_000, 100_000)),
            backlog=luck.choice((10, 1000)),
            asks=luck.choice((2, 100)),
            ask_seconds=5,
            snapshot_every=luck.choice((7, 50, 256)),
        )
        secret = f"the-secret-seed-{seed}"
        shelf = _shelf(ruleset, adventure=ruleset == "swill" and seed % 4 == 2)
        opening = draft_opening(ruleset, Open(secret, shelf.packs), 0)
        store_opening(self.machine.store, opening, shelf.attachments)
        self._id = opening.head.session
        self.ledger = Ledger(self.machine, self._id, ruleset, secret, self.player)
        self.ledger.read_on()
        self._people = [Person(self.ledger, luck, holder) for holder in ("s1", "s1", "spectator")]
        self._session = None
        self._checked = None
        self._ids = 0
        self._approved = set()
        self._has_a_map = seed % 2 == 1

    def run(self, commands):
        while self.sent < commands:
            if self.sent == commands // 2 and self._has_a_map:
                self._lay_out_a_map()
            self._until(self._maybe_send, "the table is stuck")
        self._settle()
        verdict = verify(stored_log(self.machine.store, self._id))
        assert verdict["ok"], verdict["text"]

    def _until(self, done, complaint):
        fewest, patience = inf, _PATIENCE
        while patience:
            self._turn()
            if done():
                return
            waiting = sum(len(each.pending) for each in self._people)
            fewest, patience = (waiting, _PATIENCE) if waiting < fewest else (fewest, patience - 1)
        raise AssertionError(complaint)

    def _turn(self):
        self.machine.time += self.luck.randrange(40)
        self._misfortune()
        if not (self._session and self._session.is_open):
            self._load()
        for person in self.luck.sample(self._people, len(self._people)):
            person.stalled = max(0, person.stalled - 1)
            if self.machine.steps and self.luck.random() < 0.5:
                self.machine.step()
                self._check_state()
            if person.pipe:
                person.step()
            elif person.has_left:
                person.check_refusals()
                self._people.remove(person)
            elif self._session and self._session.is_open and self.luck.random() < 0.3:
                person.connect(self._session, self._limits.unsent_bytes)

    def _load(self):
        machine, self._session = self.machine, None
        with suppress(StoreFailure):
            journal = Journal(
                machine.reader, self._id, machine, self._limits, Bases.at("http://table.test")
            )
            self._session = LiveSession(journal, machine, self._limits)
            self._check_state()

    def _check_state(self):
        if self._session and (live := self._session.state) is not self._checked:
            assert live.seq <= self.ledger.state.seq, "the live state is ahead of the disk"
            assert live == self.ledger.states[live.seq], "the live state differs from the replay"
            self._checked = live

    def _misfortune(self):
        luck, machine = self.luck, self.machine
        if luck.strikes("disconnect"):
            luck.choice(self._people).drop()
        if luck.strikes("stalled reader"):
            luck.choice(self._people).stalled = luck.choice((10, 60, 300))
        if luck.strikes("outage of reads"):
            machine.unreadable_until = machine.time + luck.randrange(400)
        if self._session is None:
            return
        if luck.strikes("takeover"):
            # The next owner loads the log while a commit of this one's may still be on its way.
            self._session.close("Another server takes over.")
        elif luck.strikes("stop"):
            self._session.close("The server is stopping.")
            machine.unreadable_until = 0
            while machine.steps:
                machine.step()
            self._reboot()
        elif luck.strikes("crash"):
            self._reboot()

    def _reboot(self):
        self._session = None
        for person in self._people:
            person.drop(noticed=False)
        self.machine.reboot()
        if self.luck.strikes("lost snapshots"):
            self.machine.store.delete_snapshots()

    def _maybe_send(self):
        """Whether a new command was sent. A few at most are under way, so that they make sense."""
        luck, state = self.luck, self.ledger.state
        if sum(len(each.pending) for each in self._people if not each.stalled) >= _IN_FLIGHT:
            return False
        newcomers = sum(each.holder == "invite" for each in self._people)
        if len(SEATS.of(state)) + newcomers < _SEATS and luck.random() < 0.1:
            self._people.append(Person(self.ledger, luck, "invite", f"Player {self._id_for('')}"))
        if luck.random() < 0.1:
            self._ask(state)
        if ground_of(state) and luck.random() < 0.15:
            self._look_at_the_map(state)
        if luck.random() < 0.03:
            self._upload_a_picture(state)
        if self.ledger.pictures.digests and luck.random() < 0.05:
            self._fetch_a_picture(state)
        if luck.random() < 0.05:
            self._pry(state)
        if luck.random() < 0.04 and len(self._people) < _CROWD:
            self._ask_for_a_seat(state)
        if self._people[0].asks and luck.random() < 0.3:
            self._answer_an_ask(self._people[0].asks)
        seat, command = self.player.propose(state)
        person, frame = self._person_at(seat), self._frame("command", command)
        person.send(frame)
        if luck.strikes("duplicate"):
            person.send(frame)
        if person.done and luck.strikes("late retry"):
            person.send(luck.choice(person.done))
        self.sent += 1
        return True

    def _ask(self, state):
        person = self.luck.choice(self._people)
        if seat := self.ledger.seat_at(state.seq, person.seat):
            gm = SEATS.of(state)["s1"]
            draft = Draft(self.luck.choice(self._queries), state, seat, self.luck, gm)
            with suppress(Refusal):
                person.send(self._frame("query", draft.finished()))

    def _lay_out_a_map(self):
        gm, hall = self._people[0], drawn(HALL)
        gm.send(self._frame("command", BlankMap(hall.name, hall.width, hall.height)))
        gm.send(self._frame("command", EditMap(add_walls=hall.walls, doors=hall.doors)))
        for command in Put("party", 2, 1), Bystander("Watcher"), Put("Watcher", 8, 1):
            gm.send(self._frame("command", command))

    def _look_at_the_map(self, state):
        person, tile = self.luck.choice(self._people), f"{self.luck.randrange(3)},0"
        query = {"type": "map_tile", "tile": tile}
        person.send({"type": "query", "id": self._id_for(f"tile {tile} "), "query": query})
        line = self.luck.choice(("look", f"moment {self.luck.randint(1, state.seq)}", "export"))
        person.send({"type": "command", "id": self._id_for("m"), "line": line})

    def _upload_a_picture(self, state):
        seat = self.luck.choice([*SEATS.of(state).values()])
        things = [*changeable(state, seat)]
        if things := [key for key in things if not key.startswith("item:")] + things[-1:]:
            person, file = self._person_at(seat), png(self.luck.randrange(2**16))
            part = {"upload": "u", "size": len(file), "offset": 0, "data": file}
            picture = {"type": "set_picture", "of": self.luck.choice(things), "upload": "u"}
            person.send(self._frame("query", {"type": "upload_part", **part}))
            person.send(self._frame("command", picture))

    def _fetch_a_picture(self, state):
        digest = self.luck.choice(self.ledger.pictures.digests)
        query = {"type": "picture", "digest": digest, "at": self.luck.randint(1, state.seq)}
        frame = {"type": "query", "id": self._id_for("picture "), "query": query}
        self.luck.choice(self._people).send(frame)

    def _ask_for_a_seat(self, state):
        """Any seat, the owner's too, and often with a rival."""
        seat = self.luck.choice(list(SEATS.of(state)))
        for _ in range(self.luck.choice((1, 1, 2))):
            secret = self._id_for("the secret of asker ")
            self._people.append(Asker(self.ledger, self.luck, seat, secret, self._approved))

    def _answer_an_ask(self, asks):
        """The owner does, or someone who has overheard the code."""
        luck = self.luck
        person, code = (
            luck.choice([self._people[0], luck.choice(self._people)]),
            luck.choice(asks)["code"],
        )
        line = luck.choice(("let in {}", "let in {} confirm", "let in {} confirm", "turn away {}"))
        if person.holder == "s1" and line.startswith("let in"):
            self._approved.add(code)
        person.send({"type": "command", "id": self._id_for("a"), "line": line.format(code)})

    def _pry(self, state):
        """A GM goes after the seed, the links or another seat's private words."""
        seats = list(SEATS.of(state).values())
        newest_gm = self._person_at([seat for seat in seats if seat.is_gm][-1])
        for line in self.luck.sample(_PRYING, 3):
            typed = line.format(other=self.luck.choice(seats[1:] or seats).id, seq=state.seq)
            newest_gm.send({"type": "command", "id": self._id_for("p"), "line": typed})

    def _frame(self, type, request):
        return {"type": type, "id": self._id_for(type[0]), type: msgspec.to_builtins(request)}

    def _id_for(self, prefix):
        self._ids += 1
        return f"{prefix}{self._ids}"

    def _person_at(self, seat):
        holder = holder_of(seat.id)
        if holder not in (each.holder for each in self._people):
            self._people.append(Person(self.ledger, self.luck, holder))
        return self.luck.choice([each for each in self._people if each.holder == holder])

    def _settle(self):
        self.luck.calm = True
        self._until(self._is_at_rest, "the table never comes to rest")
        # A session that was overtaken learns of it from its next commit.
        last = {"type": "command", "id": "last", "line": "say Good night."}
        self._people[0].send(last)
        self._until(self._is_at_rest, "the table never comes to rest")
        assert ("s1", "last") in self.ledger.seq_of, "play did not recover"
        assert self._session.state == self.ledger.state, "the live state differs from the replay"
        for person in self._people:
            person.check_settled()

    def _is_at_rest(self):
        return not self.machine.steps and not any(each.is_busy for each in self._people)
