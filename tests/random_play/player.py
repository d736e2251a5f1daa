"""Who does what next."""

import random
from collections import Counter
from contextlib import suppress

from tabletale.domain.kernel.audience import SPECTATOR
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.view_cache import ViewCache
from tabletale.domain.model.seats import SEATS
from tests.random_play import hints
from tests.random_play.draft import Draft

_UNRULY = 0.04
"""How often a seat tries a command that it was not offered."""
_CURIOSITY = 6
"""How much likelier a command is while it has never been accepted."""


class RandomPlayer:
    """Plays every seat. The same seed, states and `accepted` give the same proposals."""

    def __init__(self, ruleset, seed, accepted=None):
        self.accepted = Counter() if accepted is None else accepted
        """By tag. Whoever decides the proposals counts them here."""
        book = catalogue(ruleset)
        self._chance = random.Random(f"player {seed}")
        self._commands = {tag: each for tag, each in book.commands.items() if each.by}
        self._queries = [each for each in book.queries.values() if not each.heavy]
        self._weights = {t: hints.inherited(hints.WEIGHTS, c, 1) for t, c in self._commands.items()}
        can = [each for each in book.sections if each.name.partition(".")[0] == "can"]
        self._can = ViewCache(ruleset, can)

    def propose(self, state):
        """A seat and a well-formed command, which the rules may still refuse."""
        while True:
            with suppress(Refusal):
                return self._draft(state, *self._move(state))

    def question(self, state):
        """A seat and a well-formed query."""
        while True:
            with suppress(Refusal):
                return self._draft(state, self._anyone(state), self._chance.choice(self._queries))

    def _anyone(self, state):
        return self._chance.choice([*SEATS.of(state).values(), SPECTATOR])

    def _move(self, state):
        chance = self._chance
        if chance.random() < _UNRULY:
            return self._anyone(state), chance.choice(list(self._commands.values()))
        offers = {}
        self._can.move_to(state, seats := tuple(SEATS.of(state).values()))
        for seat in seats:
            for actor, tags in self._can.view(seat)["can"].items():
                for tag in filter(self._commands.__contains__, tags):
                    offers.setdefault(tag, {}).setdefault(seat, []).append(actor)
        weights = [self._weights[t] * (1 if self.accepted[t] else _CURIOSITY) for t in offers]
        (tag,) = chance.choices(list(offers), weights)
        seat, actors = chance.choice(list(offers[tag].items()))
        actor = chance.choice(actors)
        return seat, self._commands[tag], {} if actor == "table" else {"actor": actor}

    def _draft(self, state, seat, request, values=()):
        gm = next(each for each in SEATS.of(state).values() if each.is_gm)
        return seat, Draft(request, state, seat, self._chance, gm, values).finished()

    def note_accepted(self, command):
        self.accepted[tag_of(command)] += 1
