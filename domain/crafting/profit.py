"""The cheapest way to make each material, which shows where a pack's prices print money."""

from collections.abc import Mapping
from itertools import combinations_with_replacement
from typing import NamedTuple

from tabletale.domain.crafting.search import Packing, Vector

MOST_CHECKED = 1000
"""The work and the memory grow with the square of the number of materials."""

_MOST_FOR_FOURS = 80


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
