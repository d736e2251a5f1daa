"""The cheapest way to make each material, which shows where a pack's prices print money."""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from typing import NamedTuple

Vector = Mapping[str, int]
MOST_INGREDIENTS = 4

MOST_CHECKED = 1000
"""The work and the memory grow with the square of the number of materials."""

_MOST_FOR_FOURS = 80


class Packing:
    """Gives each attribute a field wide enough for a sum of four, and a guard bit above it."""

    def __init__(self, vectors: Iterable[Vector]) -> None:
        highest: dict[str, int] = {}
        for vector in vectors:
            for id, value in vector.items():
                highest[id] = max(value, highest.get(id, 0))
        self._shifts: dict[str, int] = {}
        self._guards = 0
        for id, value in highest.items():
            self._shifts[id] = self._guards.bit_length()
            self._guards |= 1 << (self._shifts[id] + (value * MOST_INGREDIENTS).bit_length())

    def pack(self, vector: Vector) -> int:
        return sum(value << self._shifts[id] for id, value in vector.items())

    def within(self, whole: int, parts: Iterable[int]) -> list[int]:
        """The parts that pass `whole` in no attribute: taking one away borrows no guard bit."""
        guards = self._guards
        guarded = whole | guards
        return [part for part in parts if (guarded - part) & guards == guards]


class Bargain(NamedTuple):
    cost: int
    ingredients: tuple[str, ...]


def bargains(materials: Mapping[str, Vector], values: Mapping[str, int]) -> dict[str, Bargain]:
    """For each material that has a recipe, the cheapest. An ingredient costs its value, or less if
    it is cheaper to make.

    It tries every two and three ingredients, and every four among the 80 cheapest that would fit.
    """
    packing = Packing(materials.values())
    ids = {packing.pack(vector): id for id, vector in materials.items()}
    costs: dict[int, int] = {}
    pairs: dict[int, tuple[int, int, int]] = {}
    found = {}
    # An ingredient is less than what it makes, so its own cost is settled first.
    for whole in sorted(filter(None, ids)):
        parts = sorted(packing.within(whole, costs), key=costs.__getitem__)
        starts = [(), *zip(parts), *combinations_with_replacement(parts[:_MOST_FOR_FOURS], 2)]
        recipes = [
            (pair[0] + sum(costs[part] for part in start), (*start, *pair[1:]))
            for start in starts
            if (pair := pairs.get(whole - sum(start)))
        ]
        cost = values[ids[whole]]
        if recipes:
            least, recipe = min(recipes)
            found[ids[whole]] = Bargain(least, tuple(ids[part] for part in recipe))
            cost = min(cost, least)
        costs[whole] = cost
        for other, its in costs.items():
            pair = (cost + its, other, whole)
            pairs[other + whole] = min(pair, pairs.get(other + whole, pair))
    return found
