"""What a seat sees of piles, the stash, trades and shops."""

from tabletale.domain.features.characters.view import item_view
from tabletale.domain.features.loot.containers import STASH, as_it_is, piles_for
from tabletale.domain.features.loot.hoarding import appraised
from tabletale.domain.features.loot.lots import knows
from tabletale.domain.features.loot.shopping import bid
from tabletale.domain.features.loot.shops import Shop, shops_for
from tabletale.domain.features.loot.trades import TRADES, Trade
from tabletale.domain.features.turns.moves import at_command
from tabletale.domain.kernel.audience import HOST, SPECTATOR, Seat
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.model.character import Character, character_in, commands
from tabletale.domain.model.holding import Container
from tabletale.domain.model.item import Goods, Item
from tabletale.domain.model.money import spell_value
from tabletale.domain.model.packs import content_of


def _goods(state: State, seat: Seat, goods: Goods) -> View:
    unknown = [id for id, item in goods.items.items() if not knows(state, seat, item)]
    return _goods_without(state, goods, *unknown)


@remembered
def _goods_without(state: State, goods: Goods, *unknown: str) -> View:
    """With the truth about these items left out."""
    veiled = set(unknown)
    items = {id: item_view(state, item, id not in veiled) for id, item in goods.items.items()}
    return {"items": items, "coins": dict(goods.coins)}


@section("piles")
def _piles(state: State, seat: Seat) -> View:
    return {pile.id: _pile(state, seat, pile) for pile in _seen(state, seat.is_gm)}


@remembered
def _seen(state: State, by_gm: bool) -> list[Container]:
    return piles_for(state, HOST if by_gm else SPECTATOR)


@remembered
def _pile(state: State, seat: Seat, pile: Container) -> View:
    value = seat.is_gm and appraised(content_of(state), pile.goods)
    goods = _goods(state, seat, pile.goods)
    return present(name=pile.name, hidden=pile.hidden, value=value, **goods)


@section("stash")
def _stash(state: State, seat: Seat) -> View:
    return _goods(state, seat, _stashed(state))


@remembered
def _stashed(state: State) -> Goods:
    return as_it_is(state, STASH).goods


@section("trades")
def _trades(state: State, seat: Seat) -> View:
    return {
        id: {"version": trade.version, "sides": _sides(state, seat, trade)}
        for id, trade in TRADES.of(state).items()
        if any(commands(state, seat, character_in(state, side)) for side in trade.offers)
    }


def _sides(state: State, seat: Seat, trade: Trade) -> View:
    return {
        id: present(
            name=character_in(state, id).name,
            accepted=trade.accepted_by == id,
            yours=commands(state, seat, character_in(state, id)),
            **_goods(state, seat, offer),
        )
        for id, offer in trade.offers.items()
    }


@section("shops")
def _shops(state: State, seat: Seat) -> View:
    shops = _every_shop(state).items()
    return {id: _shop(state, seat, s) for id, s in shops if seat.is_gm or not s.container.hidden}


@remembered
def _every_shop(state: State) -> dict[str, Shop]:
    return shops_for(state, HOST)


def _shop(state: State, seat: Seat, shop: Shop) -> View:
    container = shop.container
    bids = {} if container.hidden else _bids(state, seat, container.id)
    wares = _wares(state, shop)
    return present(
        name=container.name, hidden=container.hidden, pays=shop.pays, wares=wares, bids=bids
    )


@remembered
def _bids(state: State, seat: Seat, shop: str) -> View:
    bids: View = {}
    for each in at_command(state, seat):
        if each.is_hero:
            bids |= _bids_to(state, shop, each)
    return bids


@remembered
def _bids_to(state: State, shop: str, seller: Character) -> View:
    content, buyer = content_of(state), _buyer(state, shop)
    prices = ((id, bid(buyer, seller, item)) for id, item in seller.goods.items.items())
    return {id: spell_value(content, price) for id, price in prices if price}


@remembered
def _buyer(state: State, id: str) -> Shop:
    """The shop without its stock, which no bid depends on."""
    shop = _every_shop(state)[id]
    return shop._replace(container=replace(shop.container, goods=Goods()))


@remembered
def _wares(state: State, shop: Shop) -> View:
    return {id: _ware(state, w.sample, w.price, w.left) for id, w in shop.wares().items()}


@remembered
def _ware(state: State, sample: Item, price: int, left: int | None) -> View:
    terms = present(price=spell_value(content_of(state), price), left=left)
    return item_view(state, replace(sample, quantity=1), True) | terms
