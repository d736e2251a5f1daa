"""The GM's tools: try a sum, find a material's recipes, or have one designed.

Each answer is a plain function of the materials, so the command line gives it with no session.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.features.crafting.design import MOST_DESIGNED, design
from tabletale.domain.features.crafting.ingredients import Ingredients, read_ingredients
from tabletale.domain.features.crafting.search import combinations
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import GM_ONLY, Count, Name, Query
from tabletale.domain.kernel.content import Content
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import present
from tabletale.domain.model.attributes import Attributes, rarity, spell_attributes
from tabletale.domain.model.item import spell_item
from tabletale.domain.model.material import (
    EVERY_MATERIAL,
    AnyMaterialName,
    Cabinet,
    Material,
    sum_of,
)
from tabletale.domain.model.money import in_coins
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.recipe_costs import MOST_INGREDIENTS

Shelf = Mapping[str, Material]
Answer = dict[str, Any]

MOST_LISTED = 1000


def _names(materials: Shelf) -> dict[str, str]:
    return {id: each.name for id, each in materials.items()}


def _named(materials: Shelf, typed: str) -> Material:
    return materials[find(typed, _names(materials), "material")]


def _as_keys(attributes: Attributes) -> Attributes:
    """As a pack's file would spell them: `corrosion_resistance`."""
    return {id.replace("-", "_"): value for id, value in attributes.items()}


def _spell_sum(names: Iterable[str]) -> str:
    return " + ".join(spell_item(name, units) for name, units in Counter(names).items())


def summing(content: Content, materials: Shelf, typed: Sequence[str]) -> Answer:
    units = read_ingredients(typed, _names(materials), "material")
    attributes = sum_of(content, materials, units)
    name = next((m.name for m in materials.values() if m.attributes == attributes), None)
    lines = [
        f"{spell_item(materials[id].name, count)}: {spell_attributes(materials[id].attributes)}"
        for id, count in units.items()
    ]
    lines.append(f"= {name or 'a new material'}: {spell_attributes(attributes)}")
    band = present(rarity=rarity(content, attributes))
    return {"name": name, "attributes": _as_keys(attributes), **band, "text": "\n".join(lines)}


def finding(materials: Shelf, typed: str, size: int | None, limit: int) -> Answer:
    """The recipes of that many ingredients, or of 2 to 4, the shortest first."""
    target = _named(materials, typed)
    sizes = [size] if size else range(2, MOST_INGREDIENTS + 1)
    vectors = {id: each.attributes for id, each in materials.items()}
    found = list(islice(combinations(target.attributes, vectors, sizes), limit + 1))
    recipes = [sorted(materials[id].name for id in recipe) for recipe in found[:limit]]
    lines = [f"{_spell_sum(recipe)} = {target.name}" for recipe in recipes]
    if len(found) > limit:
        lines.append("There are more. Raise the limit to see them.")
    none = f"No {size or f'2 to {MOST_INGREDIENTS}'} existing materials make {target.name}."
    text = "\n".join(lines) or none
    return {"name": target.name, "recipes": recipes, "more": len(found) > limit, "text": text}


def designing(
    content: Content,
    materials: Shelf,
    typed: str,
    size: int | None,
    mixed: bool,
    using: Sequence[str],
    seed: str,
    names: Sequence[str] = (),
) -> Answer:
    target, used = _named(materials, typed), [_named(materials, each) for each in using]
    # A mixed design needs room for an existing ingredient too.
    size = size or max(2, (len(using) or mixed) + max(1, len(names)))
    if size > MOST_DESIGNED:
        raise Refusal("too_many", f"A design has up to {MOST_DESIGNED} ingredients.")
    made = design(target, materials, size, mixed, used, seed, names)
    new = [
        {"name": m.name, "value": _price(content, m.value), "attributes": _as_keys(m.attributes)}
        for m in made.new
    ]
    return {
        "name": target.name,
        "existing": [each.name for each in made.existing],
        "new": new,
        "text": f"{_spell_sum(each.name for each in made.existing + made.new)} = {target.name}",
    }


def _price(content: Content, value: int) -> str:
    return " ".join(f"{count} {id}" for id, count in in_coins(content, value).items()) or "0"


class TrySum(Query, tag="try_sum"):
    """See what materials would make, without holding them or discovering anything."""

    lines = ("sum <ingredients>",)
    by = GM_ONLY

    ingredients: Annotated[Ingredients, EVERY_MATERIAL]

    def answer(self, state: State, seat: Seat) -> Answer:
        return summing(content_of(state), dict(Cabinet(state)), self.ingredients)


class FindRecipes(Query, tag="find_recipes"):
    """Find the combinations of up to 4 existing materials that make one."""

    lines = ("find recipes [for] <material>",)
    by = GM_ONLY
    heavy = True

    material: AnyMaterialName
    ingredients: Annotated[int, Meta(ge=2, le=MOST_INGREDIENTS)] | None = None
    limit: Annotated[int, Meta(ge=1, le=MOST_LISTED)] = 20

    def answer(self, state: State, seat: Seat) -> Answer:
        return finding(dict(Cabinet(state)), self.material, self.ingredients, self.limit)


class DesignRecipe(Query, tag="design_recipe"):
    """Design new ingredients that add up to a material: `design recipe for steel from 3`.

    `named Flux, Slag` names the new ones. With `mixed`, existing materials are used too, and
    `using` lists some that must be. Another `variant` gives another design. Nothing changes until
    you send the `invent` lines that it gives.
    """

    lines = ("design recipe [for] <material> [from <ingredients>] [using <using>] [named <names>]",)
    by = GM_ONLY
    heavy = True

    material: AnyMaterialName
    ingredients: Annotated[int, Meta(ge=2, le=MOST_DESIGNED)] | None = None
    mixed: bool = False
    using: Annotated[tuple[Name, ...], Meta(max_length=MOST_DESIGNED), EVERY_MATERIAL] = ()
    variant: Count = 1
    names: Annotated[tuple[Name, ...], Meta(max_length=MOST_DESIGNED)] = ()

    def answer(self, state: State, seat: Seat) -> Answer:
        asked = (self.material, self.ingredients, self.mixed, self.using, str(self.variant))
        answer = designing(content_of(state), dict(Cabinet(state)), *asked, self.names)
        for new in answer["new"]:
            pairs = " ".join(f"{key}={value}" for key, value in new["attributes"].items())
            new["line"] = f'invent material "{new["name"]}" value="{new["value"]}" {pairs}'
            answer["text"] += f"\n{new['line']}"
        return answer
