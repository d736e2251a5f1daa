"""Fudge dice: each shows minus, blank or plus."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tabletale.domain.kernel.arithmetic import Term
from tabletale.domain.kernel.dice.rolling import Roll


def faces(roll: Roll) -> str:
    """`4dF [+ 0 − +]`."""
    return f"{roll.expression} {roll.faces()}"


def as_term(roll: Roll) -> Term:
    return Term(faces(roll), roll.total)


def plus_faces(roll: Roll) -> int:
    return sum(die.value > 0 for die in roll.dice)


@cache
def _ways(count: int) -> Counter[int]:
    return Counter(sum(throw) for throw in product((-1, 0, 1), repeat=count))


def chance_of_at_least(number: int, count: int = 4) -> Fraction:
    """Fudge dice are symmetrical, so 4dF minus 4dF has the same distribution as 8dF."""
    return Fraction(sum(n for total, n in _ways(count).items() if total >= number), 3**count)
