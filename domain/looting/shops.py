"""Shops as the GM keeps them. A shop's till has no bottom: it always has change, and can pay."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from tabletale.domain.crafting.materials import Cabinet, stack_of
from tabletale.domain.goods.entries import WareName, ware_names
from tabletale.domain.goods.holding import PLACES, Place, make_goods
from tabletale.domain.goods.item import Goods, Item, goods_from, spell_item
from tabletale.domain.goods.money import read_value, spell_value
from tabletale.domain.kernel.audience import GM, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, Choices, Command, Count, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of, listed, proper, singular
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Register, State, without
from tabletale.domain.looting.hoarding import new_lot
from tabletale.domain.looting.lots import spend_lot
from tabletale.domain.looting.places import (
    MAX_ITEMS,
    PlaceChanged,
    make_place,
    remove_place,
    require_space,
)
from tabletale.domain.table.packs import content_of

MAX_SHOPS = 50

SHOP_PAYS = Option("shop_pays", 50, "The percentage of an item's value that shops pay.", high=100)


class Terms(Record):
    """How a shop deals. What it has a limited number of is in the goods of its `Place`."""

    pays: int | None = None
    prices: dict[str, int] = {}
    """By `ref`. Anything else, and anything with a quality mark, costs its value."""
    endless: dict[str, Item] = {}
    """By `ref`, a sample of each ware that never runs out."""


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
    place: Place
    terms: Terms
    pays: int

    def price_of(self, item: Item) -> int:
        return item.value if item.quality else self.terms.prices.get(item.ref, item.value)

    def bid_for(self, item: Item) -> int:
        """For the whole stack. A shop never pays more than it would sell for."""
        return min(item.value, self.price_of(item)) * item.quantity * self.pays // 100

    def never_lacks(self, item: Item) -> bool:
        sample = self.terms.endless.get(item.ref)
        return sample is not None and _likeness(sample) == _likeness(item)

    def wares(self) -> dict[str, Ware]:
        groups: dict[str, list[Item]] = {}
        for item in self.place.goods.items.values():
            groups.setdefault(_likeness(item), []).append(item)
        wares = [Ware(each, self.price_of(each), ()) for each in self.terms.endless.values()]
        wares += [Ware(each[0], self.price_of(each[0]), tuple(each)) for each in groups.values()]
        return {ware.sample.id: ware for ware in wares}


def _likeness(item: Item) -> str:
    return repr(replace(item, id="", quantity=1))


def unmasked(item: Item) -> Item:
    """A shop knows its wares, and says what they are."""
    return replace(item, guise="", known_by=())


def shops_for(state: State, seat: Seat) -> dict[str, Shop]:
    places = (PLACES.of(state)[id] for id in TERMS.of(state))
    return {each.id: _shop_at(state, each) for each in places if seat.is_gm or not each.hidden}


def _shop_at(state: State, place: Place) -> Shop:
    terms, cabinet = TERMS.of(state)[place.id], Cabinet(state)
    # A material can be renamed or repriced, and its sample is in nobody's hands to be updated.
    endless = {
        ref: stack_of(material, item.id) if (material := cabinet.behind(item)) else item
        for ref, item in terms.endless.items()
    }
    pays = SHOP_PAYS.of(state) if terms.pays is None else terms.pays
    return Shop(place, replace(terms, endless=endless), pays)


def shop_names(state: State, seat: Seat) -> dict[str, str]:
    return {id: shop.place.name for id, shop in shops_for(state, seat).items()}


def find_shop(state: State, seat: Seat, typed: str) -> Shop:
    """The one named; or else the only one, or the only one that is open."""
    shops = shops_for(state, seat)
    if typed:
        return shops[find(typed, shop_names(state, seat), "shop")]
    likely = [shop for shop in shops.values() if not shop.place.hidden] or [*shops.values()]
    if not likely:
        raise Refusal("not_found", "No shop is open. The GM opens one with: shop NAME")
    if likely[1:]:
        names = listed([shop.place.name for shop in likely[:8]], "or")
        raise Refusal("ambiguous", f"Which shop do you mean: {names}?")
    return likely[0]


def ware_labels(shop: Shop) -> dict[str, str]:
    return {id: ware.sample.name for id, ware in shop.wares().items()}


def find_in(shop: Shop, typed: str) -> Ware:
    names = ware_labels(shop)
    return shop.wares()[find(singular(typed, names), names, f"item at {shop.place.name}")]


ShopName = Annotated[Name, Choices(lambda state, seat, given: shop_names(state, seat))]


class ShopTermsSet(Event, tag="shop_terms_set"):
    """With no `terms`, the shop is no more."""

    shop: str
    terms: Terms | None

    def evolve(self, state: State) -> State:
        if self.terms is None:
            return TERMS.remove(state, self.shop)
        return TERMS.set(state, self.shop, self.terms)


class ShopOpened(Event, tag="shop_opened"):
    shop: Who
    pays: int

    def tell(self) -> str:
        stands = "is ready, but closed" if self.shop.hidden else "is open"
        return f"{self.shop} {stands}. It pays {self.pays}% of an item's value."


class ShopClosed(Event, tag="shop_closed"):
    shop: Who

    def tell(self) -> str:
        return f"{self.shop} closes."


class Stocked(Event, tag="stocked"):
    shop: Who
    what: str
    price: str

    def tell(self) -> str:
        return f"{self.shop} sells {self.what}, for {self.price} each."


class Unstocked(Event, tag="unstocked"):
    shop: Who
    what: str

    def tell(self) -> str:
        return f"{self.shop} no longer sells {self.what}."


class OpenShop(Command, tag="shop"):
    """Open a shop, new or closed. Make it `hidden` to `stock` it before the players see it.

    `pays` is the percentage of value that it gives for goods, in place of the house option.
    """

    lines = ("shop <name>", "open shop <name>")
    by = GM_ONLY

    name: Name
    pays: Annotated[int, Meta(ge=0, le=100)] | None = None
    hidden: bool = False

    def decide(self, now: Decision) -> None:
        name, shops = proper(self.name, "shop"), shops_for(now.state, now.seat)
        same = (s for id, s in shops.items() if key_of(name) in (id, key_of(s.place.name)))
        if old := next(same, None):
            place, terms = old.place, old.terms
            if self.hidden and not place.hidden:
                now.emit(ShopClosed(place.who))
            now.emit(PlaceChanged(place.id, place.name, self.hidden), to=GM)
        elif len(shops) >= MAX_SHOPS:
            message = f"A session holds {MAX_SHOPS} shops. Remove one with: close shop NAME forever"
            raise Refusal("too_many", message)
        else:
            place = make_place(now, Place(now.new_id("p"), name, "shop", self.hidden))
            terms = Terms()
        pays = terms.pays if self.pays is None else self.pays
        now.emit(ShopTermsSet(place.id, replace(terms, pays=pays)), to=GM)
        shop = shops_for(now.state, now.seat)[place.id]
        now.emit(ShopOpened(shop.place.who, shop.pays))


class Shopkeeping(Command, kw_only=True):
    by = GM_ONLY

    shop: ShopName = ""

    @classmethod
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(TERMS.of(state))


class CloseShop(Shopkeeping, tag="close_shop"):
    """Close a shop. It keeps its stock for when it opens again, unless it closes `forever`."""

    lines = ("close shop [shop]",)

    forever: bool = False

    def decide(self, now: Decision) -> None:
        place = find_shop(now.state, now.seat, self.shop).place
        if self.forever:
            now.emit(ShopTermsSet(place.id, None), to=GM)
            remove_place(now, place.id)
        elif place.hidden:
            raise Refusal("already_so", f"{place.name} is already closed.")
        else:
            now.emit(PlaceChanged(place.id, place.name, hidden=True), to=GM)
        now.emit(ShopClosed(place.who))


class Stock(Shopkeeping, tag="stock"):
    """Put something on sale, or change its price: `stock 3 healing potion for 30 gc`.

    A count adds that many. A new ware with no count never runs out. With no price, it costs its
    value.
    """

    lines = ("stock [count] <item> [at <shop>] [for <price>]",)

    item: WareName
    count: Count | None = None
    price: Name = ""

    def decide(self, now: Decision) -> None:
        content, shop = content_of(now.state), find_shop(now.state, now.seat, self.shop)
        wares, names, terms = shop.wares(), ware_names(now.state), shop.terms
        if self.item in wares and wares[self.item].sample.ref in names:
            ref = wares[self.item].sample.ref
        else:
            ref = find(singular(self.item, names), names, "item")
        lot = goods_from(*map(unmasked, new_lot(now, ref, self.count or 1).items.values()))
        sample = next(iter(lot.items.values()))
        if self.price:
            terms = replace(terms, prices={**terms.prices, ref: read_value(content, self.price)})
        if self.count:
            require_space(shop.place, lot)
            make_goods(now, shop.place.id, lot)
            terms = replace(terms, endless=without(terms.endless, ref))
        elif not (self.price and any(ware.sample.ref == ref for ware in wares.values())):
            if len(terms.endless) >= MAX_ITEMS:
                raise Refusal("too_many", f"A shop sells at most {MAX_ITEMS:,} things.")
            spend_lot(now, shop.place.id, _stock_of(shop, ref))
            terms = replace(terms, endless={**terms.endless, ref: sample})
        now.emit(ShopTermsSet(shop.place.id, terms), to=GM)
        price = spell_value(content, terms.prices.get(ref, sample.value))
        now.emit(Stocked(shop.place.who, spell_item(sample.name, self.count or 1), price))


def _stock_of(shop: Shop, ref: str) -> Goods:
    return Goods({id: item for id, item in shop.place.goods.items.items() if item.ref == ref})


def _on_sale(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return ware_labels(find_shop(state, seat, given.get("shop", "")))


class Unstock(Shopkeeping, tag="unstock"):
    """Take something off sale, and out of the game."""

    lines = ("unstock <item> [at <shop>]",)

    item: Annotated[Name, Choices(_on_sale)]

    def decide(self, now: Decision) -> None:
        shop = find_shop(now.state, now.seat, self.shop)
        item, terms = find_in(shop, self.item).sample, shop.terms
        spend_lot(now, shop.place.id, _stock_of(shop, item.ref))
        terms = Terms(terms.pays, without(terms.prices, item.ref), without(terms.endless, item.ref))
        now.emit(ShopTermsSet(shop.place.id, terms), to=GM)
        now.emit(Unstocked(shop.place.who, item.name))
