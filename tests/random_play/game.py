"""A random game with no server."""

from random import Random
from typing import NamedTuple

from tabletale.data.packs.loader import starter_pack
from tabletale.domain import engine
from tabletale.domain.engine import Outcome
from tabletale.domain.features.table.forks import BeginFork
from tabletale.domain.features.table.keys import KEY, SetSeed
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.features.table.seat_commands import Join, Readmit
from tabletale.domain.features.table.titles import Retitle
from tabletale.domain.kernel.audience import HOST, Seat
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.dice.stream import SeededDice
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import SEATS
from tabletale.server.requests.packs import Invent
from tests.random_play.hints.maps import a_map
from tests.random_play.hints.pictures import a_picture
from tests.random_play.player import RandomPlayer

_INVENTION_EVERY = 150
_PICTURE_EVERY = 25


class Step(NamedTuple):
    before: State
    seat: Seat
    command: Command
    result: Outcome | Refusal
    drawn: int


class Timeline:
    """The `Past`, in memory."""

    def __init__(self, ruleset):
        self.state = State(ruleset)
        self._games = [self.state.game]
        self._events = [()]

    def add(self, state, events):
        self.state = state
        self._games.append(state.game)
        self._events.append(events)

    def game_at(self, seq):
        return self._games[seq]

    def events_at(self, seq):
        return self._events[seq]


class Game:
    def __init__(self, ruleset, seed, accepted=None, packs=()):
        self.ruleset = ruleset
        self.seed = f"the-secret-seed-{seed}"
        self.player = RandomPlayer(ruleset, seed, accepted)
        self.timeline = Timeline(ruleset)
        self._packs = (starter_pack(ruleset), *packs)

    def play(self, steps):
        """Opens the session, seats two players, and yields each of those steps and of the rest."""
        for command in (Open(self.seed, self._packs), Join("Ana"), Join("Ben")):
            yield self.step(HOST, command)
        for step in range(1, steps + 1):
            if step % _INVENTION_EVERY == 0:
                yield self.step(*self._invention())
            if step % _PICTURE_EVERY == 0:
                yield self.step(*self._picture())
            if step == steps // 3:
                yield self.step(
                    SEATS.of(self.timeline.state)["s1"], SetSeed(f"{self.seed}-fresh", confirm=True)
                )
            if step == 2 * steps // 3:
                yield self.step(SEATS.of(self.timeline.state)["s1"], a_map())
            if step == steps // 4:
                yield self.step(HOST, Retitle("Another title"))
                seats = SEATS.of(self.timeline.state)
                yield self.step(seats["s1"], Readmit(tuple(seats)[1:]))
            if step == steps // 2:
                yield self.step(HOST, BeginFork("A fork", f"{self.seed}-anew"))
            yield self.step(*self.player.propose(self.timeline.state))

    def _invention(self):
        state = self.timeline.state
        gm = next(seat for seat in SEATS.of(state).values() if seat.is_gm)
        return gm, Invent("material", "Slag", {"hardness": 5000 + state.seq}).prepare(state)

    def _picture(self):
        state = self.timeline.state
        gm = SEATS.of(state)["s1"]
        return gm, a_picture(state, gm, Random(f"{self.seed} {state.seq}"))

    def step(self, seat, command):
        before = self.timeline.state
        dice = SeededDice(KEY.of(before).key, before.rolls + 1)
        try:
            result = engine.decide(before, seat, command, self.timeline, dice)
        except Refusal as refusal:
            result = refusal
        except Exception as error:
            error.add_note(f"{self.ruleset}, {self.seed}, entry {before.seq + 1}: {seat} {command}")
            raise
        else:
            self.timeline.add(result.state, result.events)
            self.player.note_accepted(command)
        return Step(before, seat, command, result, dice.drawn)
