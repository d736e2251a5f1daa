"""Where a name ends, when more text follows it with no word or quote between.

A line is read with no knowledge of the game, so `whisper Big Ben hello` arrives as `Big` and
`Ben hello`. The rules know the names, and split the two again.
"""

import re
from collections.abc import Mapping
from itertools import islice

from tabletale.domain.kernel.names import folded, matching, named, singular, unquoted
from tabletale.domain.kernel.refusal import Refusal

_COUNTED = re.compile(r"([1-9][0-9]{0,2}(?:,[0-9]{3})|[1-9][0-9]{0,5})\s+(.+)")
_WORD = re.compile(r"[^\s,]+")
_LONGEST_NAME = 12


def readings(first: str, rest: str, names: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each full name that starts with `first`, with the text that is left; the shortest first.

    A name in quotes ends there. So does an id, so nobody can be named to catch another's words.
    """
    if first in names or unquoted(first) != first:
        return [(unquoted(first), rest)]
    ends = [0, *(word.end() for word in islice(_WORD.finditer(rest), _LONGEST_NAME))]
    cuts = ((f"{first} {rest[:end]}".strip(), rest[end:].lstrip()) for end in ends)
    return [(name, text) for name, text in cuts if text and _is_spelled(name, names)]


def _is_spelled(name: str, names: Mapping[str, str]) -> bool:
    """Not `Ben 1` for Ben, since the 1 may be a count, nor `the Ben`."""
    return any(folded(names[id]) == folded(name) for id in named(name, names))


def split_name(first: str, rest: str, names: Mapping[str, str]) -> tuple[str, str]:
    """The longest full name and what follows it, or else the two as they came."""
    return [(first, rest), *readings(first, rest, names)][-1]


def split_gift(
    receiver: str, thing: str, names: Mapping[str, str], things: Mapping[str, str]
) -> tuple[str, int | None, str]:
    """`Old Tom 2 ropes` as its receiver, count and thing, unless `thing` names one as it is."""
    name, rest = receiver, thing
    if not matching(singular(thing, things), things):
        name, rest = split_name(receiver, thing, names)
    if counted := None if matching(rest, things) else _COUNTED.fullmatch(rest):
        return name, int(counted[1].replace(",", "")), counted[2]
    number = thing.removesuffix(rest).strip()
    if number.isdecimal() and not named(rest, things):
        either = f'"{name}" {rest}, or "{receiver}" {thing}'
        raise Refusal("ambiguous", f"Is {number} a count, or part of the name? Type {either}")
    return name, None, rest
