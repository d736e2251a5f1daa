"""Exact odds, worked out by icepool. The work is estimated first, and refused if it is long."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, assert_never

from tabletale.domain.kernel.dice.notation import Expression, parse
from tabletale.domain.kernel.dice.terms import (
    MAX_EXPLOSIONS,
    OPERATORS,
    Bracket,
    Labelled,
    Negation,
    Number,
    Operation,
    Pool,
    Term,
    bounds,
    spell,
)
from tabletale.domain.kernel.refusal import Refusal

if TYPE_CHECKING:
    import icepool

# A step is about the work of pairing one total with another: this many take a second or so.
MAX_STEPS = 2_000_000
# Of a denominator. Python will not print a number that is much longer.
MAX_BITS = 10_000


def distribution(expression: Expression | str) -> dict[int, Fraction]:
    """The chance of each possible total, lowest first. May refuse with `odds_too_hard`."""
    term = _term(expression)
    _afford(term, [term])
    die = _die(term)
    ways = die.denominator()
    return {total: Fraction(count, ways) for total, count in die.items()}


def mean(expression: Expression | str) -> Fraction:
    """The expected total. Only dropping, exploding and dividing can make it `odds_too_hard`."""
    term = _term(expression)
    _afford(term, _hard_parts(term))
    return _mean(term)


def steps_for(expression: Expression, *, mean_only: bool) -> int:
    """An estimate of the work of `mean`, or else of `distribution`, that does none of it."""
    term = expression.term
    return sum(_cost(part).steps for part in (_hard_parts(term) if mean_only else [term]))


def _term(expression: Expression | str) -> Term:
    return (parse(expression) if isinstance(expression, str) else expression).term


def _mean(term: Term) -> Fraction:
    match term:
        case Number(value):
            return Fraction(value)
        case Pool() if _is_plain(term):
            return Fraction(sum(bounds(term)), 2)
        case Negation(inner):
            return -_mean(inner)
        case Bracket(inner) | Labelled(inner):
            return _mean(inner)
        case Operation("+", left, right):
            return _mean(left) + _mean(right)
        case Operation("-", left, right):
            return _mean(left) - _mean(right)
        case Operation("*", left, right):  # The two sides are independent.
            return _mean(left) * _mean(right)
    return Fraction(_die(term).mean())


def _hard_parts(term: Term) -> list[Term]:
    """The terms for which `_mean` needs a whole distribution."""
    match term:
        case Number():
            return []
        case Pool() if _is_plain(term):
            return []
        case Negation(inner) | Bracket(inner) | Labelled(inner):
            return _hard_parts(inner)
        case Operation(sign, left, right) if sign != "/":
            return _hard_parts(left) + _hard_parts(right)
    return [term]


def _is_plain(pool: Pool) -> bool:
    return pool.keep == pool.count and not pool.explodes


def _die(term: Term) -> "icepool.Die[int]":
    import icepool  # Slow to import, and most runs never ask for odds.

    match term:
        case Number(value):
            return icepool.Die([value])
        case Pool(count=0):
            return icepool.Die([0])
        case Pool():
            die = icepool.Die([-1, 0, 1] if term.fudge else range(1, term.sides + 1))
            if term.explodes:
                die = die.explode(depth=MAX_EXPLOSIONS)
            if term.keep == term.count:
                return _times(term.count, die)
            return (die.lowest if term.keep_lowest else die.highest)(term.count, term.keep)
        case Negation(inner):
            return -_die(inner)
        case Bracket(inner) | Labelled(inner):
            return _die(inner)
        case Operation(sign, left, right):
            return _die(left).binary_operator(_die(right), OPERATORS[sign])
    assert_never(term)


def _times(count: int, die: "icepool.Die[int]") -> "icepool.Die[int]":
    """By doubling: icepool's own `count @ die` recurses once for each die."""
    if count == 1:
        return die
    half = _times(count // 2, die)
    return half + half + die if count % 2 else half + half


class _Cost(NamedTuple):
    """Upper estimates for one term's distribution."""

    totals: int
    bits: int
    steps: int


def _afford(whole: Term, parts: list[Term]) -> None:
    costs = [_cost(part) for part in parts]
    if sum(c.steps for c in costs) > MAX_STEPS or sum(c.bits for c in costs) > MAX_BITS:
        raise Refusal(
            "odds_too_hard",
            f"The exact odds of {spell(whole)} would take too long to work out. "
            "Try fewer dice or fewer sides.",
        )


def _cost(term: Term) -> _Cost:
    match term:
        case Number() | Pool(count=0):
            return _Cost(1, 0, 1)
        case Pool():
            throws = 1 + MAX_EXPLOSIONS if term.explodes else 1
            faces = term.sides * throws
            bits = term.count * throws * (term.sides - 1).bit_length()
            totals = term.keep * (faces - 1) + 1
            if term.keep == 1:
                steps = faces * (1 + bits // 100)
            elif term.keep == term.count:
                steps = totals * totals // 3
            else:
                steps = totals * faces * (term.keep + 6) * term.count // 4
            return _weighed(totals, bits, steps + 10 * faces * throws)
        case Negation(inner) | Bracket(inner) | Labelled(inner):
            return _cost(inner)
        case Operation(_, left, right):
            a, b = _cost(left), _cost(right)
            lowest, highest = bounds(term)
            pairs = a.totals * b.totals
            own = _weighed(min(pairs, highest - lowest + 1), a.bits + b.bits, pairs)
            return own._replace(steps=own.steps + a.steps + b.steps)
    assert_never(term)


def _weighed(totals: int, bits: int, steps: int) -> _Cost:
    """Add the work of keeping each total, and allow for long numbers being slow."""
    return _Cost(totals, bits, (steps + 20 * totals) * (1000 + bits) // 1000)
