"""The small notations in treasure files. Each reader raises `ValueError` with advice."""

import re
from typing import NamedTuple

from tabletale.domain.kernel.dice.notation import Expression, parse
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.refusal import Refusal

RANDOM = "random"

_CHANCE = re.compile(r"([0-9]{1,3})(?:[.,]0+)?\s*%?")
_RANGE = re.compile(r"([0-9]{1,3})(?:-*(?:[-–—−]|to)-*([0-9]{1,3}))?")


class Draw(NamedTuple):
    """`times` draws, each on one of `tables`; or if `random`, on any item table but those."""

    times: Expression
    tables: tuple[str, ...]
    random: bool


class Prize(NamedTuple):
    """What a row gives: `quantity` of the item `id`, or else a draw on `table`."""

    id: str
    quantity: Expression
    table: str = ""


def read_chance(text: str) -> int:
    found = _CHANCE.fullmatch(text or "0")
    if not found or int(found[1]) > 100:
        raise ValueError(f"A chance is a whole percentage from 0% to 100%, not {text!r}.")
    return int(found[1])


def read_amount(text: str) -> Expression:
    if not text.strip():
        raise ValueError("The amount is missing. Give dice or a number, such as 1d6.")
    try:
        return parse(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


def read_range(text: str) -> range:
    """`1-20`, `7`, or `96-00`, where 00 is 100."""
    if found := _RANGE.fullmatch(text):
        low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
        if 1 <= low <= high <= 100:
            return range(low, high + 1)
    raise ValueError(f"{text!r} is no range of a d100. Write it as 1-20, 21 or 96-00.")


def read_draw(text: str) -> Draw:
    """`potions`, `a/b/c`, `random` or `random|a|b`, with `1d8:` in front to repeat it."""
    times, repeats, choice = text.rpartition(":")
    first, *excluded = (key_of(name) for name in choice.split("|"))
    if excluded and first != RANDOM:
        raise ValueError("Only random can leave tables out. To pick among some, write a/b/c.")
    tables = excluded if first == RANDOM else [key_of(name) for name in choice.split("/")]
    if not all(tables):
        raise ValueError(f"A table's name is missing in {text!r}.")
    return Draw(read_amount(times if repeats else "1"), tuple(tables), first == RANDOM)


def read_prize(text: str) -> Prize:
    """`sword`, `arrow:10`, `arrow:2d6` or `@potions`."""
    id, counted, quantity = (part.strip() for part in text.partition(":"))
    if not key_of(id.removeprefix("@")):
        raise ValueError("This row gives nothing. Name an item, or @ and a table.")
    amount = read_amount(quantity if counted else "1")
    if amount.lowest < 1:
        raise ValueError(f"The quantity in {text!r} must be at least 1.")
    if not id.startswith("@"):
        return Prize(id, amount)
    if counted:
        raise ValueError(f"A draw on another table takes no quantity. Write {id}.")
    return Prize("", amount, key_of(id[1:]))
