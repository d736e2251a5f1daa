"""The bounds that `msgspec.Meta` puts on a field, each with a sentence for a value outside it."""

import re

from msgspec import inspect as mi

from tabletale.data.packs.faults import quote
from tabletale.data.packs.scalars import Misfit


def check_number(number: int, shape: mi.IntType) -> int:
    low = shape.ge if shape.gt is None else shape.gt + 1
    high = shape.le if shape.lt is None else shape.lt - 1
    if wanted := _outside(number, low, high):
        raise Misfit(f"The number must be {wanted}, but is {number}.")
    if shape.multiple_of and number % shape.multiple_of:
        raise Misfit(f"The number must be a multiple of {shape.multiple_of}, but is {number}.")
    return number


def check_text(text: str, shape: mi.StrType) -> str:
    if not text and shape.min_length:
        raise Misfit("This cannot be empty. Write something here.")
    if wanted := _outside(len(text), shape.min_length, shape.max_length):
        raise Misfit(f"The text must be {wanted} characters long, but has {len(text)}.")
    if shape.pattern and not re.search(shape.pattern, text):
        raise Misfit(f"{quote(text)} does not have the form {shape.pattern}.")
    return text


def check_count(count: int, low: int | None, high: int | None) -> None:
    if wanted := _outside(count, low, high):
        raise Misfit(f"The number of values here must be {wanted}, but is {count}.")


def _outside(number: int, low: int | None, high: int | None) -> str | None:
    """The range in words, if the number is not in it."""
    if (low is None or number >= low) and (high is None or number <= high):
        return None
    if low is None:
        return f"at most {high}"
    if high is None:
        return f"at least {low}"
    return f"exactly {low}" if low == high else f"from {low} to {high}"
