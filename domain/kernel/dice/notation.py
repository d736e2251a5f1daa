"""Reads dice notation. Whatever could go wrong in a roll is refused here, before a die is drawn.

expression = sum ["#" comment]
sum        = product {("+" | "-") product}
product    = factor {("*" | "/") factor}
factor     = {"+" | "-"} (number | pool | "(" sum ")") ["[" label "]"]
pool       = [number] "d" (number | "%" | "F") ["!"] [selection]
selection  = "d" number | ("dl" | "dh" | "k" | "kh" | "kl") [number]
"""

import re
from functools import lru_cache

from tabletale.domain.kernel.dice.terms import (
    Bracket,
    Labelled,
    Negation,
    Number,
    Operation,
    Pool,
    Term,
    bounds,
    outline,
    spell,
)
from tabletale.domain.kernel.dice.unsupported import explanation
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal

MAX_LENGTH = 250
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_TOTAL = 1_000_000_000_000

# Hardly a die has so few sides, so `6d6 d3` is a drop, where `6d6 d4` could be either.
_SURE_DROP = 3

_SIGNS = str.maketrans("−–×÷", "--*/")
# Control characters, line breaks, changes of writing direction and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_NUMBER = re.compile(r"[0-9]+")
_DIE = re.compile(r"[dD]")
_SELECTION = re.compile(r"[kKdD][hHlL]?(?![a-zA-Z])")
_SYMBOL = {signs: re.compile(f"[{re.escape(signs)}]") for signs in ("+-", "*/", "fF", *"()[%!#")}
# The rest of `XdY±ZDn` after the first pool, when nothing more is added or multiplied.
_LATE_DROP = re.compile(r" *([+-]) *([0-9]+) *D *([0-9]+)(?= *(?:\[[^\]]*\] *)?(?:$|[)#]))")
# What follows the count in `6#4d6k3`, `6 # 4d6k3` or `3#sneak`, which repeat a roll elsewhere.
_REPEAT = re.compile(r"(?<! )#[^ ]|#[^a-z]*d([0-9%(]|f(\b|[kd][hl0-9]))", re.IGNORECASE)


class Expression(Record):
    """Notation that can be rolled, with totals from `lowest` to `highest`."""

    term: Term
    formula: str  # The canonical notation, labels included.
    comment: str
    outline: str  # As `Roll.outline`.
    lowest: int
    highest: int

    @property
    def text(self) -> str:
        """The canonical notation with its comment."""
        return f"{self.formula} # {self.comment}" if self.comment else self.formula


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read `text`, or raise a `bad_dice` refusal that names the place at fault."""
    _check_length(text)
    reader = _Reader(text)
    term, comment = reader.expression()
    working = "" if isinstance(term, Pool) else outline(term)
    expression = Expression(term, spell(term), comment, working, *bounds(term))
    _check_length(expression.text)  # What is echoed must be fit to roll again.
    return expression


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(
            "bad_dice",
            f"Those dice take {len(text):,} characters to write; the limit is {MAX_LENGTH}.",
        )


class _Reader:
    """A recursive descent over one text. Spaces may stand between any two tokens."""

    def __init__(self, text: str) -> None:
        self.typed = re.sub(r"\s", " ", text).strip()
        self.text = self.typed.translate(_SIGNS)
        self.at = 0
        self.depth = 0
        self.dice = 0

    def expression(self) -> tuple[Term, str]:
        if not self.text:
            raise Refusal("bad_dice", "Say which dice to roll, such as 3d6 or d20+5.")
        if found := _UNPRINTABLE.search(self.text):
            raise self.fault(f"U+{ord(found[0]):04X} cannot be shown; leave it out", found.start())
        term = self.sum()
        if not self.dice and _REPEAT.match(self.text, self.place()):
            raise self.fault("repeating a roll is not supported; roll each by itself", self.place())
        if self.symbol("#"):
            return term, self.typed[self.at :].strip()
        if self.place() < len(self.text):
            raise self.unexpected("+, -, * or / (a comment starts with #)")
        return term, ""

    def sum(self) -> Term:
        start = self.place()
        term = self.product()
        if dropping := self.late_drop(term, start):
            return self.bounded(dropping, start)
        while sign := self.symbol("+-"):
            right = self.product()
            if isinstance(right, Negation):
                sign, right = "-" if sign == "+" else "+", right.term
            term = self.bounded(Operation(sign, term, right), start)
        return term

    def late_drop(self, first: Term, start: int) -> Term | None:
        """Read `6d6+2D4` as `6d6D4+2`, but leave `1d8+2D6` and `3D6+1D2` to be two pools."""
        found = _LATE_DROP.match(self.text, self.at)
        if not found or not isinstance(first, Pool) or first.selection:
            return None
        sign, modifier, drop = found[1], int(found[2]), int(found[3])
        in_capitals = "d" not in self.text[start : self.at]
        if drop >= first.count or (in_capitals and drop > 1):
            return None
        self.at = found.end()
        pool = replace(first, keep=first.count - drop, selection=f"D{drop}" if drop else "")
        return Operation(sign, pool, self.labelled(self.bounded(Number(modifier), found.start(2))))

    def product(self) -> Term:
        start = self.place()
        term = self.factor()
        while sign := self.symbol("*/"):
            place = self.place()
            right = self.factor()
            lowest, highest = bounds(right)
            if sign == "/" and lowest <= 0 <= highest:
                raise self.fault("this divisor could be 0; keep it above 0, or below", place)
            term = self.bounded(Operation(sign, term, right), start)
        return term

    def factor(self) -> Term:
        negative = False
        while sign := self.symbol("+-"):
            negative ^= sign == "-"
        term = self.labelled(self.atom())
        return Negation(term) if negative else term

    def atom(self) -> Term:
        start = self.place()
        if self.symbol("("):
            return self.bracket(start)
        count = self.number()
        if self.take(_DIE):
            return self.pool(1 if count is None else count, start)
        if count is None:
            raise self.unexpected("a number, or dice such as 2d6")
        return self.bounded(Number(count), start)

    def bracket(self, start: int) -> Term:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.fault(f"brackets may be at most {MAX_DEPTH} deep", start)
        term = self.sum()
        if not self.symbol(")"):
            raise self.unexpected(f"a ) to close the ( at character {start + 1}")
        self.depth -= 1
        return Bracket(term)

    def labelled(self, term: Term) -> Term:
        if not self.symbol("["):
            return term
        if self.text.startswith("[[", self.at - 1):
            self.at -= 1
            raise self.unexpected("a label")
        end = self.text.find("]", self.at)
        if end < 0:
            raise self.fault("this label needs a ] to close it", self.at - 1)
        label, self.at = self.typed[self.at : end].strip(), end + 1
        return Labelled(term, label) if label else term

    def pool(self, count: int, start: int) -> Pool:
        self.dice += count
        if self.dice > MAX_DICE:
            raise self.fault(f"that makes {self.dice:,} dice; the limit is {MAX_DICE:,}", start)
        fudge = bool(self.symbol("fF"))
        pool = self.exploding(Pool(count, 3 if fudge else self.sides(), count, fudge=fudge))
        return self.exploding(self.selecting(pool))

    def sides(self) -> int:
        place = self.place()
        sides = 100 if self.symbol("%") else self.number()
        if sides is None:
            raise self.unexpected("the number of sides, % or F")
        if not 1 <= sides <= MAX_SIDES:
            raise self.fault(f"a die has from 1 to {MAX_SIDES:,} sides", place)
        return sides

    def exploding(self, pool: Pool) -> Pool:
        if pool.explodes or not self.symbol("!"):
            return pool
        if pool.fudge or pool.sides == 1:
            why = "Fudge dice do not explode" if pool.fudge else "a d1 would explode for ever"
            raise self.fault(f"{why}; leave out the !", self.at - 1)
        return replace(pool, explodes=True)

    def selecting(self, pool: Pool) -> Pool:
        end, place = self.at, self.place()
        word = self.take(_SELECTION).lower()
        if not word:
            return pool
        count = self.number()
        if count is None:
            if word == "d":
                raise self.unexpected("the number of dice to drop")
            count = 1
        if word == "d" and place > end and count > _SURE_DROP and count < pool.count:
            spellings = (
                f"{spell(pool)}D{count} to drop dice, or {spell(pool)}+d{count} to roll more"
            )
            raise self.fault(f"that is ambiguous; write {spellings}", place)
        keep = count if word[0] == "k" else pool.count - count
        if keep > pool.count:
            raise self.fault(f"{spell(pool)} has too few dice to keep {count}", place)
        if keep < 1:
            raise self.fault(f"that leaves none of {spell(pool)}; keep at least one die", place)
        if keep == pool.count:
            return pool
        written = {"d": "D", "dl": "D", "k": "kh"}.get(word, word)
        lowest = word in ("kl", "dh")
        return replace(pool, keep=keep, keep_lowest=lowest, selection=f"{written}{count}")

    def bounded(self, term: Term, start: int) -> Term:
        if max(map(abs, bounds(term))) > MAX_TOTAL:
            raise self.fault(f"this could pass ±{MAX_TOTAL:,}, the limit for a total", start)
        return term

    def place(self) -> int:
        """Where the next token starts."""
        return len(self.text) - len(self.text[self.at :].lstrip())

    def take(self, token: re.Pattern[str]) -> str:
        found = token.match(self.text, self.place())
        if not found:
            return ""
        self.at = found.end()
        return found[0]

    def symbol(self, one_of: str) -> str:
        return self.take(_SYMBOL[one_of])

    def number(self) -> int | None:
        digits = self.take(_NUMBER)
        return int(digits) if digits else None

    def unexpected(self, wanted: str) -> Refusal:
        place = self.place()
        return self.fault(explanation(self.text[place:]) or f"expected {wanted}", place)

    def fault(self, problem: str, place: int) -> Refusal:
        shown = _UNPRINTABLE.sub("?", self.typed)
        where = f'"{shown[place]}" (character {place + 1})' if place < len(shown) else "the end"
        return Refusal("bad_dice", f'Cannot roll "{shown}": at {where}, {problem}.')
