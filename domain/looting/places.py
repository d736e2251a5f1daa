"""Piles and the party's stash: making them, finding them, and drawing on several at once."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from tabletale.domain.goods.holding import PLACES, Place, goods_of
from tabletale.domain.goods.item import Goods
from tabletale.domain.goods.money import Coins, added
from tabletale.domain.kernel.audience import GM, SPECTATOR, Seat
from tabletale.domain.kernel.command import Choices, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, named, numbered
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.looting.lots import less, move_lot, part_held, spend_lot

MAX_ITEMS = 1_000
"""The separate items and stacks in one pile, one shop or the stash."""

STASH = Place("stash", "the stash", "stash")
GROUND = Place("ground", "the ground", "pile")
REMAINS = "Remains of "


class PlaceMade(Event, tag="place_made"):
    place: Place

    def evolve(self, state: State) -> State:
        return PLACES.set(state, self.place.id, self.place)


class PlaceChanged(Event, tag="place_changed"):
    place: str
    name: str
    hidden: bool

    def evolve(self, state: State) -> State:
        return PLACES.update(state, self.place, name=self.name, hidden=self.hidden)


class PlaceGone(Event, tag="place_gone"):
    place: str

    def evolve(self, state: State) -> State:
        return PLACES.remove(state, self.place)


def as_it_is(state: State, place: Place) -> Place:
    """The stash and the ground can always be named, though they are made only when needed."""
    return PLACES.of(state).get(place.id, place)


def make_place(now: Decision, place: Place) -> Place:
    if place.id not in PLACES.of(now.state):
        now.emit(PlaceMade(place), to=GM)
    return as_it_is(now.state, place)


def remove_place(now: Decision, id: str) -> None:
    spend_lot(now, id, goods_of(now.state, id))
    now.emit(PlaceGone(id), to=GM)


def sweep(now: Decision, id: str) -> None:
    """A pile in plain sight is gone once it is empty."""
    place = PLACES.of(now.state)[id]
    if place.kind == "pile" and not place.hidden and place.goods.is_empty:
        remove_place(now, id)


def require_space(place: Place, lot: Goods) -> None:
    if len(place.goods.plus(lot).items) > max(MAX_ITEMS, len(place.goods.items)):
        raise Refusal("too_many", f"There is room for {MAX_ITEMS:,} items in {place.name}.")


def piles_for(state: State, seat: Seat) -> list[Place]:
    places = PLACES.of(state).values()
    return [each for each in places if each.kind == "pile" and (seat.is_gm or not each.hidden)]


def free_pile_name(state: State, name: str, hidden: bool) -> str:
    """A visible pile's number takes no account of hidden ones, or it would betray them."""
    places = PLACES.of(state).values()
    others = (each.name for each in places if each.kind == "pile" and (hidden or not each.hidden))
    return numbered(name, [*others, "all", STASH.id, STASH.name, GROUND.id, GROUND.name])


def new_pile(now: Decision, name: str, hidden: bool) -> Place:
    name = free_pile_name(now.state, name, hidden)
    with now.out_of_sight(hidden):
        return make_place(now, Place(now.new_id("p"), name, "pile", hidden))


def _names(state: State, seat: Seat) -> dict[str, str]:
    return {each.id: each.name for each in [*piles_for(state, seat), STASH]}


def find_pile(state: State, seat: Seat, typed: str) -> Place:
    """A pile or the stash. `goblin` means the remains of Goblin, not of Goblin 2."""
    names = _names(state, seat)
    if not named(typed, names) and named(REMAINS + typed, names):
        typed = REMAINS + typed
    return PLACES.of(state).get(find(typed, names, "pile"), STASH)


PileName = Annotated[Name, Choices(lambda state, seat, given: _names(state, seat))]
OpenPileName = Annotated[Name, Choices(lambda state, seat, given: _names(state, SPECTATOR))]


def within_reach(state: State, typed: str) -> list[Place]:
    """The place named, or else every pile in sight. Not even the GM's characters reach others."""
    return [find_pile(state, SPECTATOR, typed)] if typed else piles_for(state, SPECTATOR)


def goods_in_reach(state: State, seat: Seat, given: Mapping[str, Any]) -> Goods:
    return pooled(within_reach(state, given.get("pile", "")))


def where(places: Sequence[Place]) -> str:
    if len(places) != 1:
        return "lying here"
    return f"{'on' if places[0].id == GROUND.id else 'in'} {places[0].name}"


def pooled(places: Sequence[Place]) -> Goods:
    """All that these hold, with each stack still apart."""
    coins = Coins()
    for place in places:
        coins = added(coins, place.goods.coins)
    return Goods({id: item for each in places for id, item in each.goods.items.items()}, coins)


def draw_on(now: Decision, places: Sequence[Place], target: str, lot: Goods) -> list[Place]:
    """Moves a lot out of what these hold between them. Returns those that gave something."""
    drawn = []
    for place in places:
        left = PLACES.of(now.state).get(place.id)
        if left and not (share := part_held(lot, left.goods)).is_empty:
            move_lot(now, place.id, target, share)
            sweep(now, place.id)
            lot = less(lot, share)
            drawn.append(place)
    return drawn
