"""Naming and showing the items that a character carries."""

from collections.abc import Callable, Mapping
from typing import Any

from tabletale.domain.characters.character import Character
from tabletale.domain.goods.item import Item
from tabletale.domain.goods.money import spell_value
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present
from tabletale.domain.table.packs import content_of
from tabletale.domain.turns.moves import actor_for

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
    character: Character, seat: Seat, typed: str, wanted: Wanted, noun: str = "item"
) -> Item:
    names, held = item_names(character, seat, wanted), item_names(character, seat)
    return character.goods.items[find(typed, names, f"{noun} on {character.name}", held)]


def carried(wanted: Wanted) -> Choices:
    """Offers the acting character's items."""

    def offer(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
        return item_names(actor_for(state, seat, given.get("actor", "")), seat, wanted)

    return Choices(offer)


@remembered
def item_view(state: State, item: Item, known: bool) -> View:
    """An item that is not `known` shows its guise, and nothing that would tell what it is."""
    shown = present(kind=item.kind, quantity=item.quantity, worn=item.worn)
    if not known:
        return {"name": item.guise, **shown, "unidentified": True}
    return shown | present(
        name=item.name,
        guise=item.guise,
        value=(item.value and spell_value(content_of(state), item.value)) or None,
        description=item.description,
        stats={**item.stats, **item.labels} or None,
        use=dict(item.use) or None,
        charges=item.charges or None,
        quality=item.quality or None,
    )
