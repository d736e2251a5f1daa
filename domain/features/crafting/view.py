"""The bench: what a seat sees of materials, recipes and sites, and the queries for the rest."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from tabletale.domain.features.crafting.gathering import SITES, Site, site_needs
from tabletale.domain.features.crafting.lore import Recipe, heard_of_by, lore_of
from tabletale.domain.features.crafting.variation import working_of
from tabletale.domain.features.turns.moves import actor_for, at_command
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices, Count, Name, Query
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.model.attributes import labels, rarity, spell_attributes
from tabletale.domain.model.character import Character
from tabletale.domain.model.material import Cabinet, Material
from tabletale.domain.model.money import spell_value
from tabletale.domain.model.packs import content_of

T = TypeVar("T")

LATEST = 40
"""How many recipes and learned materials a bench shows, so that a view does not grow with play."""

PAGE = 100


@section("crafting")
def _view(state: State, seat: Seat) -> View:
    attributes, order = _attributes(state)
    benches = {each.maker: _bench(state, each) for each in _stocks(state, seat)}
    cabinet = Cabinet(state)
    mentioned = dict.fromkeys(id for bench in benches.values() for id in _mentions(bench))
    return {
        "attributes": attributes,
        "order": order,
        "sites": {id: _site(state, seat, site) for id, site in SITES.of(state).items()},
        "benches": benches,
        "materials": {id: material_view(state, seat, cabinet[id], benches) for id in mentioned},
    }


class _Stock(Record):
    """All of a character that its bench shows, so that a wound or a coin rebuilds nothing."""

    maker: str
    holds: dict[str, int]
    tried: tuple[str, ...]


@remembered
def _stocks(state: State, seat: Seat) -> list[_Stock]:
    return [stock for each in at_command(state, seat) if (stock := _stock(state, each))]


@remembered
def _stock(state: State, character: Character) -> _Stock | None:
    holds = Cabinet(state).units(character)
    return _Stock(character.id, holds, character.tried) if holds or character.is_hero else None


@remembered
def _attributes(state: State) -> tuple[dict[str, str], list[str]]:
    attributes = labels(content_of(state))
    return attributes, list(attributes)


@remembered
def _site(state: State, seat: Seat, site: Site) -> View:
    view = present(name=site.name, needs=site_needs(state, site))
    if seat.is_gm:
        cabinet = Cabinet(state)
        names = [cabinet[id].name for id in site.materials]
        view |= present(materials=names, amount=site.amount, left=site.left)
    return view


@remembered
def _bench(state: State, stock: _Stock) -> View:
    cabinet = Cabinet(state)
    lore, working = lore_of(state, stock.maker), working_of(state, stock.maker)
    tries = (each.partition(" ") for each in stock.tried)
    bench: View = {
        "holds": stock.holds,
        "knows": list(lore.learned)[-LATEST:],
        "recipes": {each.id: _recipe(each) for each in lore.recipes[-LATEST:]},
        "recipe_order": [each.id for each in lore.recipes[-LATEST:]],
        "tried": [id for verb, _, id in tries if verb in ("research", "gather")],
    }
    bench["knows"] = [id for id in dict.fromkeys(_mentions(bench)) if lore.knows(cabinet[id])]
    if len(lore.recipes) > LATEST:
        bench["earlier_recipes"] = len(lore.recipes) - LATEST
    if working.chance:
        shown = present(name=working.name, description=working.description, chance=working.chance)
        return {**bench, "working": shown}
    return bench


def _recipe(recipe: Recipe) -> View:
    return {"ingredients": dict(recipe.ingredients), "result": recipe.result}


def _mentions(bench: View) -> Iterable[str]:
    yield from bench["knows"]
    yield from bench["holds"]
    for recipe in bench["recipes"].values():
        yield from (*recipe["ingredients"], recipe["result"])


def material_view(state: State, seat: Seat, material: Material, own: Iterable[str]) -> View:
    """The one place where a view or a result is given attributes."""
    known = seat.is_gm or any(lore_of(state, id).knows(material) for id in own)
    return _material(state, material, known)


@remembered
def _material(state: State, material: Material, known: bool) -> View:
    content = content_of(state)
    view = present(
        name=material.name,
        description=material.description,
        value=spell_value(content, material.value) if material.value else None,
        use=dict(material.use) or None,
        discovered=bool(material.discoverer),
        unnamed=material.unnamed,
    )
    if known:
        attributes = dict(material.attributes)
        view |= present(attributes=attributes, rarity=rarity(content, attributes))
    return view


def _heard_of(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    if seat.is_gm:
        return Cabinet(state).names()
    return {id: n for c in at_command(state, seat) for id, n in heard_of_by(state, c).items()}


def _paged(things: Sequence[T], page: int) -> tuple[Sequence[T], list[str]]:
    """One page, and a line to say so if there are more."""
    more = len(things) - page * PAGE
    return things[(page - 1) * PAGE :][:PAGE], [f"{more:,} more: add page={page + 1}"] * (more > 0)


def _spell(view: View) -> str:
    use = "; ".join(f"{name} {how}" for name, how in view.get("use", {}).items())
    facts = ", ".join(filter(None, (view.get("rarity"), view.get("value"), use)))
    known = spell_attributes(view["attributes"]) if "attributes" in view else "not researched"
    return f"{view['name']}{f' ({facts})' if facts else ''}: {known}"


class Materials(Query, tag="materials"):
    """List the materials that you have come across, or look at one. The GM sees them all."""

    lines = ("materials", "material <material>")

    material: Annotated[Name, Choices(_heard_of)] = ""
    page: Count = 1

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        cabinet, names = Cabinet(state), _heard_of(state, seat, {})
        own = [each.id for each in at_command(state, seat)]
        wanted = [find(self.material, names, "material")] if self.material else list(names)
        ids, more = _paged(wanted, self.page)
        views = {id: material_view(state, seat, cabinet[id], own) for id in ids}
        lines = [_spell(view) for view in views.values()]
        if self.material:
            lines += [view["description"] for view in views.values() if "description" in view]
        text = "\n".join(lines + more) or "There are no materials to show."
        return {"materials": views, "more": bool(more), "text": text}


class Recipes(Query, tag="recipes"):
    """Read your whole recipe book, or the recipes that make or use one material.

    `search=mud` keeps those in which a name has that text.
    """

    lines = ("recipes [for <material>]",)

    material: Annotated[Name, Choices(_heard_of)] = ""
    actor: Name = ""
    search: Name = ""
    page: Count = 1

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        cabinet = Cabinet(state)
        own = [actor_for(state, seat, self.actor)] if self.actor else at_command(state, seat)
        book = [(each, recipe) for each in own for recipe in lore_of(state, each.id).recipes]
        if self.material:
            id = find(self.material, _heard_of(state, seat, {}), "material")
            book = [(each, r) for each, r in book if id in (r.result, *r.ingredients)]
        if wanted := key_of(self.search):
            book = [(each, r) for each, r in book if wanted in key_of(r.spell(cabinet))]
        found, more = _paged(book, self.page)
        ids = [each.id for each in own]
        cited = (id for _, r in found for id in (*r.ingredients, r.result))
        lines = [f"{each.name}: {recipe.spell(cabinet)}" for each, recipe in found]
        none = "No recipes yet. Combine materials to find some."
        if self.material or self.search or self.page > 1:
            none = "There are no such recipes."
        return {
            "recipes": [{"id": r.id, "character": each.id, **_recipe(r)} for each, r in found],
            "materials": {id: material_view(state, seat, cabinet[id], ids) for id in cited},
            "total": len(book),
            "more": bool(more),
            "text": "\n".join(lines + more) or none,
        }
