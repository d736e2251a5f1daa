"""Ingredients as people list them: `dirt, stone`, `2 sand + charcoal`, `dirt with stone`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Annotated

from msgspec import Meta

from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.names import find, matching, singular
from tabletale.domain.kernel.refusal import Refusal

MOST_UNITS = 50

Ingredients = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_UNITS)]

_JOINT = re.compile(r"\s*[+&,]\s*|\s+(?:and|with)\s+", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,9})\s*[x×*]?\s+(.+)|(.+?)\s*[x×*]\s*([0-9]{1,9})", re.IGNORECASE)


def read_ingredients(
    typed: Iterable[str],
    names: Mapping[str, str],
    noun: str,
    known: Mapping[str, str] | None = None,
    absent: Set[str] = frozenset(),
) -> dict[str, int]:
    """Units by material, in the order of their ids. `names` holds what the asker may know."""
    units: Counter[str] = Counter()
    for text in typed:
        for name, count in _parts(text, names):
            units[find(singular(name, {**(known or {}), **names}), names, noun, known, absent)] += (
                count
            )
    if not 2 <= units.total() <= MOST_UNITS:
        message = f"Combine 2 to {MOST_UNITS} units at a time, such as: dirt, stone."
        raise Refusal("bad_ingredients", message)
    return {id: units[id] for id in sorted(units) if units[id]}


def _parts(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    """A name is taken whole if it can be, so `Salt and Pepper` may be one material."""
    if matching(text, names):
        yield text, 1
    elif len(pieces := _JOINT.split(text)) > 1:
        yield from (part for piece in pieces if piece for part in _parts(piece, names))
    elif counted := _COUNTED.fullmatch(text):
        yield counted[2] or counted[3], int(counted[1] or counted[4])
    else:
        yield from ((name, 1) for name in _run_together(text.split(), names) or [text])


def _run_together(words: list[str], names: Mapping[str, str]) -> list[str]:
    """`iron ore charcoal` as two names, the longest first; or nothing, if a word fits none."""
    found = []
    while words:
        starts = (" ".join(words[:end]) for end in range(len(words), 0, -1))
        if not (name := next((start for start in starts if matching(start, names)), "")):
            return []
        found.append(name)
        words = words[len(name.split()) :]
    return found
