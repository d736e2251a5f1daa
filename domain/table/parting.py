"""Where a name ends, when more text follows it with no word or quote between.

A line is read with no knowledge of the game, so `whisper Big Ben hello` arrives as `Big` and
`Ben hello`. The rules know the names, and part the two again.
"""

import re
from collections.abc import Mapping

from tabletale.domain.kernel.names import key_of, matching, singular

_COUNTED = re.compile(r"([1-9][0-9]{0,5})\s+(.+)")


def readings(first: str, rest: str, names: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each whole name that starts with `first`, with the text that is left; the shortest first.

    An id is never the start of a name, so nobody can be named so as to catch another's words.
    """
    if first in names:
        return [(first, rest)]
    whole = {key_of(name) for name in names.values()}
    longest = max((key.count("-") for key in whole), default=0)
    words = rest.split(maxsplit=longest)
    found = []
    for cut in range(len(words)):
        if key_of(name := " ".join([first, *words[:cut]])) in whole:
            found.append((name, rest.split(maxsplit=cut)[-1]))
    return found


def parted(first: str, rest: str, names: Mapping[str, str]) -> tuple[str, str]:
    """The longest whole name and what follows it, or else the two as they came."""
    return [(first, rest), *readings(first, rest, names)][-1]


def parted_gift(
    receiver: str, thing: str, names: Mapping[str, str], things: Mapping[str, str]
) -> tuple[str, int | None, str]:
    """`Old Tom 2 rope` as its receiver, count and thing, unless `thing` already names one."""
    if matching(singular(thing, things), things):
        return receiver, None, thing
    name, rest = parted(receiver, thing, names)
    if name != receiver and (counted := _COUNTED.fullmatch(rest)):
        return name, int(counted[1]), counted[2]
    return name, None, rest
