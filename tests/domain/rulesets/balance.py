"""A starter's monsters against its ready-made heroes, with `auto` playing both sides."""

from typing import NamedTuple

import pytest

from tabletale.domain import engine
from tabletale.domain.features.gm.autoplay import Auto
from tabletale.domain.features.turns.fights import Fight
from tabletale.domain.kernel.dice.stream import SeededDice, derive_key
from tabletale.domain.model.combat import COMBAT
from tabletale.domain.model.lookup import living_heroes
from tests.table import Table

PARTIES = {
    "swill": ("Brakka", "Wren", "Osric", "Maud"),
    "sla": ("Morag", "Sliver", "Unit Nine", "Voss"),
    "fudge": ("Maud", "Tam", "Corvin", "Ilse"),
}


class Tally(NamedTuple):
    won: float
    deaths: float
    rounds: float


def play_out(table, seed):
    """The heroes left standing, and the rounds that it took."""
    state, command, rounds = table.state, Fight(), 0
    for roll in range(1, 2000):
        dice = SeededDice(derive_key(str(seed), 1), roll)
        state = engine.decide(state, table.seat("GM"), command, dice=dice).state
        if COMBAT.of(state) is None:
            return len(living_heroes(state)), rounds
        command, rounds = Auto(), COMBAT.of(state).round
    pytest.fail("The fight does not end.")


def tally(rules, foes, fights):
    table, party = Table(rules), PARTIES[rules]
    for hero in party:
        table.do("Ana", f"pick {hero}")
    table.gm(f"spawn {foes}")
    standing, rounds = zip(*(play_out(table, seed) for seed in range(fights)), strict=True)
    won = sum(map(bool, standing))
    return Tally(won / fights, len(party) - sum(standing) / fights, sum(rounds) / fights)


def print_rows(rules, groups):
    """The table in the ruleset's page of the manual."""
    for foes in groups:
        print("| `{}` | {:.0%} | {:.1f} | {:.1f} |".format(foes, *tally(rules, foes, 200)))
