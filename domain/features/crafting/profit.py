"""The cheapest way to make each material, which shows where a pack's prices print money."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import NamedTuple

from tabletale.domain.features.crafting.search import Packing, Vector
from tabletale.domain.kernel.content import Advice, Content, Fault
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.attributes import (
    REALISTIC_TOP,
    is_realistic,
)
from tabletale.domain.model.material_kind import MATERIALS
from tabletale.domain.model.money import read_value, spell_value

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


def _advice(content: Content) -> Iterator[Fault]:
    materials = MATERIALS.of(content)
    if len(materials) > MOST_CHECKED:
        message = f"Recipes are not checked among more than {MOST_CHECKED:,} materials."
        yield Fault("", message, warning=True)
        return
    names = MATERIALS.names(content)
    values: dict[str, int] = {}
    for id, entry in materials.items():
        with suppress(Refusal):
            values[id] = read_value(content, entry.value)
    recipes = bargains({id: materials[id].attributes for id in values}, values)
    for id, value in values.items():
        recipe = recipes.get(id)
        if recipe and value // 2 > recipe.cost:
            message = (
                f"{' + '.join(names[part] for part in recipe.ingredients)} can be had for "
                f"{spell_value(content, recipe.cost)}, and makes {names[id]}, which a shop buys "
                f"for {spell_value(content, value // 2)}. Lower its value, or raise theirs."
            )
            yield Fault(id, message, ("value",), warning=True)
        highest = max(materials[id].attributes.values(), default=0)
        if not recipe and highest > REALISTIC_TOP and is_realistic(content):
            message = f"{highest} is past {REALISTIC_TOP}, the top of the realistic scale."
            yield Fault(id, message, warning=True)


_ADVICE = Advice(MATERIALS, _advice)
