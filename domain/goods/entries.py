"""Items as a pack describes them."""

from collections.abc import Iterator

from tabletale.domain.characters.effects import Effects, effect_faults
from tabletale.domain.goods.item import STACKING, Item, ItemKind
from tabletale.domain.goods.money import read_value
from tabletale.domain.kernel.command import Amount, Name, Text
from tabletale.domain.kernel.content import Content, Fault, Kind, added_fields, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.table.packs import content_of


class ItemEntry(Record, kw_only=True):
    """A ruleset subclasses this. Its numbers become the item's `stats`, and its text `labels`."""

    name: Name = ""
    kind: ItemKind = "junk"
    value: Name = "0"
    description: Text = ""
    use: Effects = {}
    charges: Amount = 0
    guise: Name = ""


def item_faults(content: Content) -> Iterator[Fault]:
    for id, entry in ITEMS.of(content).items():
        try:
            read_value(content, entry.value)
        except Refusal as refusal:
            yield Fault(id, refusal.message, ("value",))
        if entry.charges and entry.kind in STACKING:
            yield Fault(id, f"Items of kind {entry.kind} stack, so have no charges.", ("charges",))
        yield from effect_faults(content, id, entry.use, ("use",))


ITEMS = Kind("items", "item", ItemEntry, faults=item_faults)


def item_from(content: Content, ref: str, id: str, quantity: int = 1) -> Item:
    entry = ITEMS.of(content)[ref]
    return Item(
        id=id,
        ref=ref,
        name=name_of(ref, entry),
        kind="usable" if entry.kind == "junk" and entry.use else entry.kind,
        quantity=quantity,
        value=read_value(content, entry.value),
        description=entry.description,
        stats=added_fields(entry, ItemEntry, int),
        labels=added_fields(entry, ItemEntry, str),
        use=entry.use,
        charges=entry.charges,
        guise=entry.guise,
    )


def new_items(now: Decision, ref: str, count: int = 1) -> list[Item]:
    """That many of a pack's item, not yet held by anyone: one stack, or each on its own."""
    content = content_of(now.state)
    if ITEMS.of(content)[ref].kind in STACKING:
        return [item_from(content, ref, now.new_id("i"), count)]
    return [item_from(content, ref, now.new_id("i")) for _ in range(count)]
