"""The tree that dice notation is read into, and the two ways to write it back."""

import operator
from collections.abc import Callable
from typing import TypeAlias, assert_never

from tabletale.domain.kernel.record import Record

MAX_EXPLOSIONS = 10

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Number(Record):
    value: int


class Pool(Record):
    """`count` like dice, of which the `keep` highest, or else lowest, are added."""

    count: int
    sides: int
    keep: int
    keep_lowest: bool = False
    fudge: bool = False
    explodes: bool = False
    selection: str = ""  # How `keep` is written: "D1", "dh1", "kh3" or "kl1".


class Negation(Record):
    term: "Term"


class Bracket(Record):
    term: "Term"


class Labelled(Record):
    term: "Term"
    label: str


class Operation(Record):
    sign: str
    left: "Term"
    right: "Term"


Term: TypeAlias = Number | Pool | Negation | Bracket | Labelled | Operation


def bounds(term: Term) -> tuple[int, int]:
    """The lowest and the highest value that a term can take. Both can really come up."""
    match term:
        case Number(value):
            return value, value
        case Pool(fudge=True):
            return -term.keep, term.keep
        case Pool():
            throws = 1 + MAX_EXPLOSIONS if term.explodes else 1
            return term.keep, term.keep * term.sides * throws
        case Negation(inner):
            lowest, highest = bounds(inner)
            return -highest, -lowest
        case Bracket(inner) | Labelled(inner):
            return bounds(inner)
        case Operation(sign, left, right):
            lefts, rights = bounds(left), bounds(right)
            corners = [OPERATORS[sign](a, b) for a in lefts for b in rights]
            return min(corners), max(corners)
    assert_never(term)


def spell(term: Term) -> str:
    """The canonical notation, which reads back as the same term."""
    match term:
        case Number(value):
            return str(value)
        case Pool():
            count = "" if term.count == 1 else term.count
            sides = "F" if term.fudge else term.sides
            return f"{count}d{sides}{'!' if term.explodes else ''}{term.selection}"
        case Negation(inner):
            return f"-{spell(inner)}"
        case Bracket(inner):
            return f"({spell(inner)})"
        case Labelled(inner, label):
            return f"{spell(inner)}[{label}]"
        case Operation(sign, left, right):
            return f"{spell(left)}{sign}{spell(right)}"
    assert_never(term)


def outline(term: Term) -> str:
    """The arithmetic with a gap for each pool: `4d6+2` is `[4] + 2`."""
    match term:
        case Number(value):
            return str(value)
        case Pool(count):
            return f"[{count}]" if count else "0"
        case Negation(inner):
            return f"-{outline(inner)}"
        case Bracket(inner):
            return f"({outline(inner)})"
        case Labelled(inner):
            return outline(inner)
        case Operation(sign, left, right):
            return f"{outline(left)} {sign} {outline(right)}"
    assert_never(term)
