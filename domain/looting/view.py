"""What a seat sees of piles, the stash, trades and shops."""

from tabletale.domain.characters.character import character_in, commands
from tabletale.domain.characters.finding import living_heroes
from tabletale.domain.goods.inventory import item_view
from tabletale.domain.goods.item import Goods
from tabletale.domain.goods.money import spell_value
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.looting.hoarding import appraised
from tabletale.domain.looting.lots import knows
from tabletale.domain.looting.places import STASH, as_it_is, piles_for
from tabletale.domain.looting.shopping import bid
from tabletale.domain.looting.shops import Shop, shops_for
from tabletale.domain.looting.trades import TRADES, Trade
from tabletale.domain.table.packs import content_of


def _goods(state: State, seat: Seat, goods: Goods) -> View:
    content = content_of(state)
    items = {id: item_view(content, i, knows(state, seat, i)) for id, i in goods.items.items()}
    return {"items": items, "coins": dict(goods.coins)}


@section("piles")
def _piles(state: State, seat: Seat) -> View:
    return {
        pile.id: present(
            name=pile.name,
            hidden=pile.hidden,
            value=seat.is_gm and appraised(content_of(state), pile.goods),
            **_goods(state, seat, pile.goods),
        )
        for pile in piles_for(state, seat)
    }


@section("stash")
def _stash(state: State, seat: Seat) -> View:
    return _goods(state, seat, as_it_is(state, STASH).goods)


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
    return {id: _shop(state, seat, shop) for id, shop in shops_for(state, seat).items()}


def _shop(state: State, seat: Seat, shop: Shop) -> View:
    content = content_of(state)
    wares = {
        id: item_view(content, replace(ware.sample, quantity=1), known=True)
        | present(price=spell_value(content, ware.price), left=ware.left)
        for id, ware in shop.wares().items()
    }
    bids = {
        id: spell_value(content, price)
        for hero in ([] if shop.place.hidden else living_heroes(state))
        if commands(state, seat, hero)
        for id, item in hero.goods.items.items()
        if (price := bid(shop, hero, item))
    }
    place = shop.place
    return present(name=place.name, hidden=place.hidden, pays=shop.pays, wares=wares, bids=bids)
