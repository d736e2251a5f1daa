from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from icepool import d

from tabletale.domain.kernel.dice.notation import parse
from tabletale.domain.kernel.dice.odds import distribution, mean
from tabletale.domain.kernel.dice.rolling import roll
from tabletale.domain.kernel.dice.stream import SeededDice, derive_key
from tabletale.domain.kernel.refusal import Refusal
from tests.domain.kernel.dice.expressions import expressions
from tests.domain.kernel.dice.test_rolling import Scripted

FUDGE = icepool.Die([-1, 0, 1])

# Written in icepool's own terms, so that neither our parser nor our roller has a part in them.
ORACLES = {
    "3d6": 3 @ d(6),
    "d%": d(100),
    "4d6+2D1": d(6).pool(4)[0, 1, 1, 1].sum() + 2,
    "1d8+2D6": d(8) + 2 @ d(6),
    "2d20kh": icepool.highest(d(20), d(20)),
    "2d20kl": icepool.lowest(d(20), d(20)),
    "4d4dh2": d(4).pool(4)[1, 1, 0, 0].sum(),
    "4dF": 4 @ FUDGE,
    "(d6-d8)/2": (d(6) - d(8)) // 2,
    "-d4*d4+1": -d(4) * d(4) + 1,
    "2d4!": 2 @ d(4).explode(depth=10),
    "3d4!kh2": d(4).explode(depth=10).pool(3)[0, 1, 1].sum(),
}


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@pytest.mark.parametrize("text", ORACLES)
def test_odds_are_exact(text):
    assert distribution(text) == chances(ORACLES[text])
    assert mean(text) == ORACLES[text].mean()


@pytest.mark.parametrize("text", [text for text in ORACLES if "!" not in text])
def test_rolling_every_combination_of_faces_gives_the_exact_odds(text):
    sides = [die.sides for die in roll(text, SeededDice("", 0)).dice]
    throws = list(product(*(range(1, each + 1) for each in sides)))
    totals = Counter(roll(text, Scripted(faces)).total for faces in throws)
    assert {t: Fraction(n, len(throws)) for t, n in totals.items()} == chances(ORACLES[text])


@pytest.mark.parametrize("text", ORACLES)
def test_seeded_rolls_follow_the_odds(text):
    times, key = 4000, derive_key(text, 0)
    seen = Counter(roll(text, SeededDice(key, number)).total for number in range(times))
    gap = 0
    for total, chance in chances(ORACLES[text]).items():
        gap += Fraction(seen.pop(total, 0), times) - chance
        assert abs(gap) < 1.95 / times**0.5  # Kolmogorov-Smirnov, at 1 in 1,000.
    assert not seen


@given(expressions)
def test_bounds_and_mean_agree_with_the_distribution(text):
    expression, odds = parse(text), distribution(text)
    assert list(odds) == sorted(odds)
    assert (min(odds), max(odds)) == (expression.lowest, expression.highest)
    assert sum(odds.values()) == 1
    assert mean(text) == sum(total * chance for total, chance in odds.items())


@pytest.mark.parametrize(("text", "totals"), [("100d6", 501), ("20d20kh10", 191), ("1000d1", 1)])
def test_large_pools_are_answered(text, totals):
    assert len(distribution(text)) == totals


@pytest.mark.parametrize(
    "text", ["100d100", "d1000000", "500d20kh250", "d1000*d1000*d1000", "100d100!", "1000d6!k"]
)
def test_long_work_is_refused(text):
    with pytest.raises(Refusal, match="too long") as refused:
        distribution(text)
    assert refused.value.code == "odds_too_hard"


def test_the_mean_of_plain_dice_needs_no_distribution():
    assert mean("999d1000*10+d4") == Fraction(9_999_995, 2)
    with pytest.raises(Refusal, match="too long"):
        mean("999d1000/10")
