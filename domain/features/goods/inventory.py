"""Naming and showing the items that a character carries."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tabletale.domain.features.turns.moves import actor_for
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character
from tabletale.domain.model.item import Item
from tabletale.domain.model.item_kind import every_ware

Wanted = Callable[[Item], bool]


def item_names(
    character: Character, seat: Seat, wanted: Wanted = lambda item: True
) -> dict[str, str]:
    """Each item as this seat knows it."""
    return {
        id: item.name if seat.is_gm else item.name_for(character.id)
        for id, item in character.goods.items.items()
        if wanted(item)
    }


def find_item(
    now: Decision, character: Character, typed: str, wanted: Wanted, noun: str = "item"
) -> Item:
    names, held = item_names(character, now.seat, wanted), item_names(character, now.seat)
    id = find(typed, names, f"{noun} on {character.name}", held, every_ware(now.state))
    return character.goods.items[id]


def carried(wanted: Wanted) -> Choices:
    """Offers the acting character's items."""

    def offer(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
        return item_names(actor_for(state, seat, given.get("actor", "")), seat, wanted)

    return Choices(offer)


def first_units(stacks: Iterable[Item], count: int) -> dict[str, int]:
    """How many to take from each stack, in order, to make up `count`."""
    taken = {}
    for item in stacks:
        if count:
            taken[item.id] = min(count, item.quantity)
            count -= taken[item.id]
    return taken
