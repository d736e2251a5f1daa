"""The combinations of existing materials that make a given one.

A set of attributes is packed into one integer, so adding two is one addition, and a sum is found
by one look-up. Four ingredients are then two pairs that meet in the middle: n² steps, not n⁴.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat

from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.recipe_costs import Packing, Vector

_MOST_CANDIDATES = {3: 4000, 4: 1500}


def combinations(
    target: Vector, materials: Mapping[str, Vector], sizes: Sequence[int]
) -> Iterator[tuple[str, ...]]:
    """Each way to make `target` from that many of these, once. Repeats are allowed.

    A material whose attributes are all 0 could join any recipe, and is left out.
    """
    packing = Packing([target, *materials.values()])
    whole = packing.pack(target)
    ids = {packing.pack(vector): id for id, vector in materials.items()}
    parts = sorted(part for part in packing.within(whole, ids) if 0 < part < whole)
    for size in sizes:
        if len(parts) > _MOST_CANDIDATES.get(size, len(parts)):
            message = (
                f"{len(parts):,} materials could be part of that, which is too many to try "
                f"{size} at a time. Ask for {size - 1} ingredients."
            )
            raise Refusal("too_many", message)
        for found in (_twos, _threes, _fours)[size - 2](whole, parts):
            yield tuple(ids[part] for part in found)


# Each of these gives the parts of a sum in rising order, so it finds no sum twice.


def _twos(whole: int, parts: list[int]) -> Iterator[tuple[int, ...]]:
    there = set(parts)
    return ((a, whole - a) for a in parts if 2 * a <= whole and whole - a in there)


def _threes(whole: int, parts: list[int]) -> Iterator[tuple[int, ...]]:
    there = set(parts)
    for a, b in _pairs(parts):
        if (c := whole - a - b) >= b and c in there:
            yield a, b, c


def _fours(whole: int, parts: list[int]) -> Iterator[tuple[int, ...]]:
    lower_by_sum: dict[int, list[int]] = {}
    for c, d in _pairs(parts):
        if whole <= 2 * (c + d) < 2 * whole:
            lower_by_sum.setdefault(c + d, []).append(c)
    for a, b in _pairs(parts):
        for c in reversed(lower_by_sum.get(rest := whole - a - b, ())):
            if c < b:
                break
            yield a, b, c, rest - c


def _pairs(parts: list[int]) -> Iterator[tuple[int, int]]:
    for at, a in enumerate(parts):
        checkpoint()
        yield from zip(repeat(a), parts[at:])
