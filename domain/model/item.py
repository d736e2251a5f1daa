"""Items. One that exists carries all its own numbers, so a later pack does not change it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.model.money import Coins, added

ItemKind = Literal[
    "weapon", "armour", "ornament", "usable", "quest", "junk",
    "ammunition", "material", "gem", "jewel",
]  # fmt: skip

GEAR: tuple[ItemKind, ...] = ("weapon", "armour", "ornament")
STACKING: tuple[ItemKind, ...] = ("ammunition", "material", "gem", "jewel")
WEIGHTLESS: tuple[ItemKind, ...] = ("quest", "gem", "jewel")


class Item(Record):
    """One thing, or one stack of a `STACKING` kind. `ref` is the pack entry that it came from."""

    id: str
    ref: str
    name: str
    kind: ItemKind
    quantity: int = 1
    value: int = 0
    """Of each unit."""
    description: str = ""
    stats: dict[str, int] = {}
    """The ruleset's numbers. They count while the item is worn."""
    labels: dict[str, str] = {}
    use: dict[str, str] = {}
    """Effects by name, such as `heal: 1d10`."""
    charges: int = 0
    """Uses left. With none, a use takes one unit."""
    quality: int = 0
    """The percentage by which its effect differs from the usual."""
    worn: bool = False
    guise: str = ""
    """What it is called until it is identified."""
    known_by: tuple[str, ...] = ()
    """The characters who have seen through the guise."""

    @property
    def public_name(self) -> str:
        return self.guise or self.name

    def is_known_to(self, character: str) -> bool:
        return not self.guise or character in self.known_by

    def name_for(self, character: str) -> str:
        return self.name if self.is_known_to(character) else self.guise

    def stacks_with(self, other: "Item") -> bool:
        if self.kind not in STACKING or self.ref != other.ref:
            return False
        return replace(other, id=self.id, quantity=self.quantity) == self


class Goods(Record, dict=True):
    """What one character or container holds."""

    items: dict[str, Item] = {}
    coins: Coins = {}

    @cached_property
    def worn(self) -> tuple[Item, ...]:
        return tuple([item for item in self.items.values() if item.worn])

    @cached_property
    def materials(self) -> tuple[Item, ...]:
        return tuple([item for item in self.items.values() if item.kind == "material"])

    @cached_property
    def disguised(self) -> tuple[Item, ...]:
        return tuple([item for item in self.items.values() if item.guise])

    @property
    def load(self) -> int:
        """The slots that it fills."""
        return len([i for i in self.items.values() if not i.worn and i.kind not in WEIGHTLESS])

    @property
    def is_empty(self) -> bool:
        return not self.items and not self.coins

    def plus(self, other: "Goods") -> "Goods":
        """A stack that meets its like joins it, and takes its id."""
        items = dict(self.items)
        for item in other.items.values():
            alike = items.values() if item.kind in STACKING else ()
            stack = next((held for held in alike if item.stacks_with(held)), None)
            joined = replace(stack, quantity=stack.quantity + item.quantity) if stack else item
            items[joined.id] = joined
        return Goods(items, added(self.coins, other.coins) if other.coins else self.coins)

    def minus(self, quantities: Mapping[str, int], coins: Mapping[str, int]) -> "Goods":
        items = dict(self.items)
        for id, quantity in quantities.items():
            if left := items[id].quantity - quantity:
                items[id] = replace(items[id], quantity=left)
            else:
                del items[id]
        return Goods(items, added(self.coins, coins, sign=-1) if coins else self.coins)

    def with_item(self, item: Item) -> "Goods":
        return replace(self, items={**self.items, item.id: item})


def goods_from(*items: Item, coins: Mapping[str, int] | None = None) -> Goods:
    return Goods().plus(Goods({item.id: item for item in items}, dict(coins or {})))


def spell_item(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity:,}"
