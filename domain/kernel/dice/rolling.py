"""Rolls an expression, and tells the arithmetic of a roll."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import assert_never

from tabletale.domain.kernel.dice.notation import Expression, parse
from tabletale.domain.kernel.dice.stream import Dice, Die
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
)
from tabletale.domain.kernel.record import Record, replace

FUDGE_FACES = "−0+"

_GAP = re.compile(r"\[([0-9]+)\]")


class Roll(Record):
    """What was rolled and what came up: all that is needed to tell it or to check it."""

    expression: str
    total: int
    number: int  # The roll number.
    dice: tuple[Die, ...]  # In the order drawn.
    # The arithmetic, with [n] where the next n dice go: "[4] + 2". Empty for a lone pool.
    outline: str = ""
    comment: str = ""  # What it is for: the roller's words, or a rule's label such as "strength".

    def tell(self) -> str:
        """Such as `4d6D1+2 [5, 4, 3, (1)] + 2 = 14`, or `d100 [57]`."""
        told = self.arithmetic()
        return f"{told} # {self.comment}" if self.comment else told

    def faces(self) -> str:
        """The dice alone, such as `[5, 4, 3, (1)]` or `[+ 0 − +]`."""
        return _listed(_shown(self.dice))

    def arithmetic(self) -> str:
        """As `tell`, without the comment, for a sentence that says what the roll is for."""
        total = str(self.total)
        if not self.dice:
            return total if self.expression == total else f"{self.expression} = {total}"
        dice = _shown(self.dice)
        if self.outline:
            working = _GAP.sub(lambda gap: _listed(islice(dice, int(gap[1]))), self.outline)
        else:
            working = _listed(dice)
        if working == f"[{total}]":
            return f"{self.expression} {working}"
        # Without the colon, "2+d6" and "2 + [3]" would run together.
        return f"{self.expression}{' ' if working[0] == '[' else ': '}{working} = {total}"


def roll(expression: Expression | str, dice: Dice) -> Roll:
    """Roll from left to right. Text may be refused, before any draw; an `Expression` never is."""
    if isinstance(expression, str):
        expression = parse(expression)
    drawn: list[Die] = []
    total = _value(expression.term, dice, drawn)
    return Roll(
        expression.formula, total, dice.number, tuple(drawn), expression.outline, expression.comment
    )


def _value(term: Term, dice: Dice, drawn: list[Die]) -> int:
    # Every roll passes through here, and `isinstance` is several times as fast as `match`.
    if isinstance(term, Pool):
        return _pool(term, dice, drawn)
    if isinstance(term, Number):
        return term.value
    if isinstance(term, Operation):
        return OPERATORS[term.sign](_value(term.left, dice, drawn), _value(term.right, dice, drawn))
    if isinstance(term, Negation):
        return -_value(term.term, dice, drawn)
    if isinstance(term, (Bracket, Labelled)):
        return _value(term.term, dice, drawn)
    assert_never(term)


def _pool(pool: Pool, dice: Dice, drawn: list[Die]) -> int:
    starts, values = [], []
    for _ in range(pool.count):
        starts.append(len(drawn))
        die = dice.draw(pool.sides)
        value = die.face
        if pool.fudge:
            die = replace(die, fudge=True)
            value = die.value
        elif pool.explodes:
            while die.face == pool.sides and len(drawn) - starts[-1] < MAX_EXPLOSIONS:
                drawn.append(replace(die, exploded=True))
                die = dice.draw(pool.sides)
                value += die.face
        drawn.append(die)
        values.append(value)
    if pool.keep < pool.count:
        starts.append(len(drawn))
        # The sort is stable, so of equal dice the last drawn is the first dropped.
        best_first = sorted(range(pool.count), key=values.__getitem__, reverse=not pool.keep_lowest)
        for loser in best_first[pool.keep :]:
            values[loser] = 0
            for index in range(starts[loser], starts[loser + 1]):
                drawn[index] = replace(drawn[index], dropped=True)
    return sum(values)


def _shown(dice: Iterable[Die]) -> Iterator[tuple[Die, str]]:
    """Each die as it is shown. One that exploded is shown with what it led to: `6!+2`."""
    shown = ""
    for die in dice:
        shown += FUDGE_FACES[die.face - 1] if die.fudge else str(die.face)
        if die.exploded:
            shown += "!+"
        else:
            yield die, f"({shown})" if die.dropped else shown
            shown = ""


def _listed(pool: Iterable[tuple[Die, str]]) -> str:
    text = ""
    for die, shown in pool:
        text += shown if not text else f" {shown}" if die.fudge else f", {shown}"
    return f"[{text}]"
