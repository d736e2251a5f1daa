"""How a discovery leaves the game: the GM forgets it, or a pack's material takes its place."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.features.crafting.discovery import DiscoverySet, held_anywhere, restamp
from tabletale.domain.features.crafting.gathering_sites import SITES
from tabletale.domain.features.crafting.lore import LORE, Lore, Recipe
from tabletale.domain.features.crafting.research import RESEARCH_CHECKS
from tabletale.domain.kernel.audience import GM, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, Choices, Command, Name
from tabletale.domain.kernel.decision import Decision, reacts
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import counted, find, numbered
from tabletale.domain.kernel.past import Restored, tracks
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, Register, State, without
from tabletale.domain.model.character import CHARACTERS, owners_of
from tabletale.domain.model.material import AMENDMENTS, DISCOVERIES, Cabinet
from tabletale.domain.model.packs import PackLoaded

_BY_MATERIAL: tuple[Register[Any], ...] = (DISCOVERIES, AMENDMENTS, RESEARCH_CHECKS)


def _without_material(state: State, id: str) -> State:
    for register in _BY_MATERIAL:
        state = register.remove(state, id)
    return state


def _cites(recipe: Recipe, id: str) -> bool:
    return id == recipe.result or id in recipe.ingredients


class DiscoveryForgotten(Event, tag="discovery_forgotten"):
    material: Who
    recipes: int

    def evolve(self, state: State) -> State:
        id = self.material.id
        books = {
            who: Lore(
                without(lore.learned, id), tuple(r for r in lore.recipes if not _cites(r, id))
            )
            for who, lore in LORE.of(state).items()
        }
        return _without_material(LORE.put(state, books), id)

    def tell(self) -> str:
        return (
            f"The discovery {self.material} is forgotten, with {counted(self.recipes, 'recipe')}."
        )


def _discoveries(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return {each.id: each.name for each in Cabinet(state).discoveries()} if seat.is_gm else {}


class ForgetDiscovery(Command, tag="forget_discovery"):
    """Remove discoveries that nobody holds, with the recipes that make or use them.

    `undo` brings them back, and the same sum can be discovered again.
    """

    lines = ("forget discovery <materials>",)
    by = GM_ONLY

    materials: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=50), Choices(_discoveries)]

    def decide(self, now: Decision) -> None:
        names = _discoveries(now.state, now.seat, {})
        users = {id: site.who for site in SITES.of(now.state).values() for id in site.materials}
        users |= {item.ref: holder for holder, item in held_anywhere(now.state)}
        for id in dict.fromkeys(find(typed, names, "discovery") for typed in self.materials):
            if id in users:
                message = f"{users[id]} still has {names[id]}. Remove it from there first."
                raise Refusal("in_use", message)
            books = LORE.of(now.state).values()
            recipes = sum(_cites(recipe, id) for lore in books for recipe in lore.recipes)
            now.emit(DiscoveryForgotten(Who(id, names[id]), recipes), to=GM)

    @classmethod
    @reads(DISCOVERIES)
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(DISCOVERIES.of(state))


class DiscoveryMerged(Event, tag="discovery_merged"):
    """What was learned or ruled of the discovery now holds for the material that it is `into`."""

    discovery: Who
    into: Who

    def evolve(self, state: State) -> State:
        old, new = self.discovery.id, self.into.id
        for register in (AMENDMENTS, RESEARCH_CHECKS):
            ruling: Any = register.of(state).get(old)
            if ruling:
                state = register.set(state, new, ruling)
        for id, site in SITES.of(state).items():
            if old in site.materials:
                state = SITES.update(state, id, materials=tuple(map(self._id, site.materials)))
        books = {who: self._lore(lore) for who, lore in LORE.of(state).items()}
        return _without_material(LORE.put(state, books), old)

    def _id(self, id: str) -> str:
        return self.into.id if id == self.discovery.id else id

    def _lore(self, lore: Lore) -> Lore:
        learned = {self._id(id): attributes for id, attributes in lore.learned.items()}
        return Lore(learned, tuple(map(self._recipe, lore.recipes)))

    def _recipe(self, recipe: Recipe) -> Recipe:
        units: Counter[str] = Counter()
        for id, count in recipe.ingredients.items():
            units[self._id(id)] += count
        return Recipe(recipe.id, dict(units), self._id(recipe.result))

    def tell(self) -> str:
        return f"The discovery {self.discovery} turns out to be a known material, {self.into}."


class DiscoveryRenamed(Event, tag="discovery_renamed"):
    was: str
    material: Who

    def tell(self) -> str:
        return f"The discovery {self.was} is now called {self.material}, since its name is taken."


LAST_PACK_AT = Part("last_pack_at", "table", int, 0)
"""The entry that loaded the latest pack. No game since then has a discovery that clashes."""


@tracks(PackLoaded)
def _note_pack(state: State, loaded: PackLoaded) -> State:
    return LAST_PACK_AT.put(state, state.seq + 1)


@reacts(Restored, order=2)
def _discoveries_give_way_to_later_packs(now: Decision, restored: Restored) -> None:
    """Packs are never undone, so a discovery can come back beside one that would be refused."""
    if restored.to >= LAST_PACK_AT.of(now.state):
        return
    cabinet = Cabinet(now.state)
    for id, discovery in DISCOVERIES.of(now.state).items():
        material = cabinet[id]
        if material.who == discovery.who:
            continue
        maker = CHARACTERS.of(now.state).get(discovery.discoverer)
        audience = owners_of(now.state, maker) if maker and not maker.hidden else GM
        if material.id != id:
            restamp(now, material.id)  # While its items can still be traced to the discovery.
            now.emit(DiscoveryMerged(discovery.who, material.who), to=audience)
        else:
            name = numbered(discovery.name, Cabinet(now.state).names().values())
            now.emit(DiscoverySet(replace(discovery, name=name)), to=GM)
            now.emit(DiscoveryRenamed(discovery.name, Who(id, name)), to=audience)
        restamp(now, material.id)
