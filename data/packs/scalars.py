"""Numbers, booleans and text as people write them. Each reader raises `Misfit` with advice."""

import re
import unicodedata
from decimal import Decimal

from tabletale.data.packs.faults import quote
from tabletale.data.packs.limits import MAX_NUMBER
from tabletale.data.packs.text import forbidden_character
from tabletale.data.packs.tree import Scalar, fold
from tabletale.domain.kernel.names import half_width

_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
_PLAIN = re.compile(r"[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,. _'’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_ONE_MARK = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


class Misfit(Exception):
    """A value that its field cannot take."""


def as_text(scalar: Scalar) -> str:
    if fault := forbidden_character(scalar.text.replace("\r\n", "\n")):
        raise Misfit(fault)
    return unicodedata.normalize("NFC", scalar.text.replace("\r\n", "\n")).strip()


def as_boolean(scalar: Scalar) -> bool:
    truth = _TRUTH.get(fold(scalar.text))
    if truth is None:
        raise Misfit(f"Expected yes or no, but found {quote(scalar.text)}.")
    return truth


def as_integer(scalar: Scalar) -> int:
    written = quote(scalar.text)
    text = half_width(scalar.text).strip()
    text = re.sub(r"\s", " ", text.replace("−", "-").replace("–", "-"))
    sign = -1 if text.startswith("-") else 1
    digits = text[1:].lstrip() if text.startswith(("+", "-")) else text
    lone = _ONE_MARK.fullmatch(digits)
    # Spreadsheets separate cells with semicolons in the countries that write a decimal comma.
    if lone and (lone[1] == "." or scalar.separator == ";"):
        raise Misfit(
            f"{written} could have a decimal mark or a thousands mark. "
            f"Write {text.replace(lone[1], '')}, or the whole number that you mean."
        )
    if grouped := _GROUPED.fullmatch(digits):
        number = Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    elif _PLAIN.fullmatch(digits):
        number = Decimal(digits.replace(",", "."))
    else:
        raise Misfit(f"Expected a whole number, such as 12, but found {written}.")
    if number > MAX_NUMBER:
        raise Misfit(f"{written} is too large. No number in a pack may pass {MAX_NUMBER:,}.")
    if number != int(number):
        raise Misfit(f"Expected a whole number, but found {written}. Round it.")
    return sign * int(number)
