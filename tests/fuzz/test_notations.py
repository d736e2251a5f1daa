import pytest

from tabletale.data.packs.loader import starter_content
from tabletale.domain.features.treasure import notation
from tabletale.domain.kernel.dice.notation import parse
from tabletale.domain.kernel.dice.rolling import roll
from tabletale.domain.kernel.dice.stream import SeededDice, derive_key
from tabletale.domain.model.money import read_coins
from tests.fuzz.damage import only_refusals, rounds, spoil_text

DICE = ("4d6D1", "1D20 + 5", "(2d6+1)*3", "4dF", "d6!", "2d20kh1 # stealth", "d%", "10/d4-2")
LOOT = {
    notation.read_chance: ("25%", "100"),
    notation.read_amount: ("1d6", "2d4*1000"),
    notation.read_range: ("1-20", "21", "96-00"),
    notation.read_draw: ("swords", "2*potions/scrolls", "1d4*random-swords-rings"),
    notation.read_prize: ("dagger", "arrow*2d6", "@gems"),
}


def test_dice_that_parse_can_be_rolled_within_their_bounds(chance):
    dice = SeededDice(derive_key("fuzz", 1), 1)
    for _ in rounds(2000):
        with only_refusals(text := spoil_text(chance.choice(DICE), chance)):
            expression = parse(text)
            assert expression.lowest <= roll(expression, dice).total <= expression.highest


@pytest.mark.parametrize("read", LOOT)
def test_loot_forms(read, chance):
    for good in LOOT[read]:
        read(good)
    for _ in rounds(1000):
        with only_refusals(text := spoil_text(chance.choice(LOOT[read]), chance), ValueError):
            read(text)


def test_money_is_never_negative(chance):
    content = starter_content("swill")
    for _ in rounds(1000):
        with only_refusals(text := spoil_text(chance.choice(("5 gc 3 sc", "1,200.5")), chance)):
            assert all(count > 0 for count in read_coins(content, text).values())
