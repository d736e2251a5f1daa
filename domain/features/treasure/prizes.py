"""The items behind the ids in loot tables."""

from tabletale.domain.kernel.content import Content, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.item import STACKING, Item, ItemKind
from tabletale.domain.model.item_kind import ITEMS, item_from
from tabletale.domain.model.money import read_value

VALUABLES: dict[str, ItemKind] = {"gems": "gem", "jewels": "jewel"}
"""The two tables that are not item tables. The items `gem` and `jewel` hold the default values."""


def sample_of(content: Content, id: str, part: str, several: bool = False) -> Item:
    """One of what `id` means in that part of a hoard. With no item behind it, it is a plain one,
    which stacks if it comes `several` at a time."""
    ref = key_of(id)
    if ref in ITEMS.of(content):
        return item_from(content, ref, "")
    name = name_of(ref, None)
    if kind := VALUABLES.get(part):
        return Item("", ref, name, kind, value=_default_value(content, kind))
    return Item("", ref, name, "ammunition" if several else "junk")


def _default_value(content: Content, kind: ItemKind) -> int:
    entry = ITEMS.of(content).get(kind)
    try:
        return read_value(content, entry.value) if entry else 0
    except Refusal:  # That is the item's own fault, and is reported there.
        return 0


def copies(now: Decision, sample: Item, count: int) -> list[Item]:
    """That many, with ids of their own: one stack, or each by itself."""
    if sample.kind in STACKING:
        return [replace(sample, id=now.new_id("i"), quantity=count)]
    return [replace(sample, id=now.new_id("i"), quantity=1) for _ in range(count)]
