"""The starter's monsters against its four ready-made heroes, with `auto` playing both sides.

Run this module to print the table in docs/swill.md.
"""

from typing import NamedTuple

import pytest

from tabletale.domain import engine
from tabletale.domain.characters.finding import living_heroes
from tabletale.domain.dice.stream import SeededDice, derive_key
from tabletale.domain.gm.autoplay import Auto
from tabletale.domain.turns.combat import COMBAT
from tabletale.domain.turns.fights import Fight
from tests.table import Table

HEROES = ("Brakka", "Wren", "Osric", "Maud")
EASY = ("goblin 4", "wolf 3", "ogre")
HARD = ("bandit 4", "orc 4", "troll", "troll 2")
RARE = ("goblin king", "barrow queen", "cinder dragon")


class Tally(NamedTuple):
    won: float
    deaths: float
    rounds: float


def play_out(table, seed):
    """The heroes left standing, and the rounds that it took."""
    state, command, rounds = table.state, Fight(), 0
    for roll in range(1, 500):
        dice = SeededDice(derive_key(str(seed), 1), roll)
        state = engine.decide(state, table.seat("GM"), command, dice=dice).state
        if COMBAT.of(state) is None:
            return len(living_heroes(state)), rounds
        command, rounds = Auto(), COMBAT.of(state).round
    pytest.fail("The fight does not end.")


def tally(foes, fights):
    table = Table()
    for hero in HEROES:
        table.do("Ana", f"pick {hero}")
    table.gm(f"spawn {foes}")
    standing, rounds = zip(*(play_out(table, seed) for seed in range(fights)), strict=True)
    won = sum(map(bool, standing))
    return Tally(won / fights, len(HEROES) - sum(standing) / fights, sum(rounds) / fights)


@pytest.mark.parametrize("foes", EASY)
def test_a_new_party_wins_an_easy_fight(foes):
    result = tally(foes, 20)
    assert result.won >= 0.9
    assert result.deaths <= 0.5


@pytest.mark.parametrize("foes", RARE)
def test_a_new_party_should_fear_a_rare_monster(foes):
    result = tally(foes, 20)
    assert result.won <= 0.75
    assert result.deaths >= 2


if __name__ == "__main__":
    for foes in (*EASY, *HARD, *RARE):
        print("| `{}` | {:.0%} | {:.1f} | {:.1f} |".format(foes, *tally(foes, 200)))
