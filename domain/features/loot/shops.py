"""A shop, its wares and its prices. It has unlimited money, so it can always pay."""

from typing import Annotated, NamedTuple

from msgspec.msgpack import encode

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices, Name
from tabletale.domain.kernel.names import find, listed, singular
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.model.goods import CONTAINERS, Container
from tabletale.domain.model.item import Item
from tabletale.domain.model.item_kind import every_ware
from tabletale.domain.model.material import Cabinet, stack_of

SHOP_PAYS = Option("shop_pays", 50, "The percentage of an item's value that shops pay.", high=100)


class Terms(Record):
    """How a shop deals. What it has a limited number of is in the goods of its `Container`."""

    pays: int | None = None
    prices: dict[str, int] = {}
    """By `ref`. Anything else, and anything with a quality mark, costs its value."""
    endless: dict[str, Item] = {}
    """By `ref`, a sample of each ware that never runs out."""

    def price_of(self, item: Item) -> int:
        return item.value if item.quality else self.prices.get(item.ref, item.value)


TERMS = Register("shops", "game", Terms)


class Ware(NamedTuple):
    """Items that are all alike. With no `stock`, they never run out."""

    sample: Item
    price: int
    stock: tuple[Item, ...]

    @property
    def left(self) -> int | None:
        return sum(item.quantity for item in self.stock) or None


class Shop(NamedTuple):
    container: Container
    terms: Terms
    pays: int

    def never_lacks(self, item: Item) -> bool:
        sample = self.terms.endless.get(item.ref)
        return sample is not None and _likeness(sample) == _likeness(item)

    def wares(self) -> dict[str, Ware]:
        groups: dict[bytes, list[Item]] = {}
        for item in self.container.goods.items.values():
            groups.setdefault(_likeness(item), []).append(item)
        price_of = self.terms.price_of
        wares = [Ware(each, price_of(each), ()) for each in self.terms.endless.values()]
        wares += [Ware(each[0], price_of(each[0]), tuple(each)) for each in groups.values()]
        return {ware.sample.id: ware for ware in wares}


def _likeness(item: Item) -> bytes:
    return encode(replace(item, id="", quantity=1))


def unmasked(item: Item) -> Item:
    """The item identified, as everything in a shop is."""
    return replace(item, guise="", known_by=())


def shops_for(state: State, seat: Seat) -> dict[str, Shop]:
    containers = (CONTAINERS.of(state)[id] for id in TERMS.of(state))
    return {each.id: _shop_at(state, each) for each in containers if seat.is_gm or not each.hidden}


def _shop_at(state: State, container: Container) -> Shop:
    terms, cabinet = TERMS.of(state)[container.id], Cabinet(state)
    # Rebuild the samples of materials, which may have been renamed or repriced since.
    endless = {
        ref: stack_of(material, item.id) if (material := cabinet.behind(item)) else item
        for ref, item in terms.endless.items()
    }
    pays = SHOP_PAYS.of(state) if terms.pays is None else terms.pays
    return Shop(container, replace(terms, endless=endless), pays)


def shop_names(state: State, seat: Seat) -> dict[str, str]:
    return {id: shop.container.name for id, shop in shops_for(state, seat).items()}


def find_shop(state: State, seat: Seat, typed: str) -> Shop:
    """The one named; or else the only one, or the only one that is open."""
    shops = shops_for(state, seat)
    if typed:
        return shops[
            find(
                typed,
                shop_names(state, seat),
                "shop",
                absent=CONTAINERS.former_names(state, hidden_too=seat.is_gm),
            )
        ]
    likely = [shop for shop in shops.values() if not shop.container.hidden] or [*shops.values()]
    if not likely:
        raise Refusal("not_found", "No shop is open. The GM opens one with: /shop NAME")
    if likely[1:]:
        names = listed([shop.container.name for shop in likely[:8]], "or")
        raise Refusal("ambiguous", f"Which shop do you mean: {names}?")
    return likely[0]


def ware_labels(shop: Shop) -> dict[str, str]:
    return {id: ware.sample.name for id, ware in shop.wares().items()}


def find_in(state: State, shop: Shop, typed: str) -> Ware:
    names = ware_labels(shop)
    noun = f"item at {shop.container.name}"
    return shop.wares()[find(singular(typed, names), names, noun, absent=every_ware(state))]


ShopName = Annotated[Name, Choices(lambda state, seat, given: shop_names(state, seat))]
