"""The moves of a trade: open, offer, retract, accept and cancel."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from tabletale.domain.features.goods.grants import spell_goods
from tabletale.domain.features.loot.lots import (
    has_loose,
    less,
    lots_in,
    move_lot,
    pick,
    quantities_of,
    require_receiver,
)
from tabletale.domain.features.loot.trades import (
    TRADES,
    TermsAccepted,
    TermsSet,
    Trade,
    TradeClosed,
    Traded,
    TradeProposed,
    call_off,
    own_trade,
    set_offer,
    trade_of,
    traders,
)
from tabletale.domain.features.turns.moves import Move, Timing, actor_for
from tabletale.domain.kernel.audience import GM, Seat
from tabletale.domain.kernel.command import Count, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, character_in
from tabletale.domain.model.goods import (
    portion,
    require_room,
)
from tabletale.domain.model.item import Goods
from tabletale.domain.model.lookup import CharacterName, find_living
from tabletale.domain.model.money import added


class OpenTrade(Move, tag="trade"):
    """Open a trade with someone. Each of you can then `offer`, and both must `accept`."""

    lines = ("trade [with] <target>",)
    timing = "peace"

    target: CharacterName

    def act(self, now: Decision, actor: Character) -> None:
        partner = find_living(now.state, now.seat, self.target)
        if partner.id == actor.id:
            raise Refusal("bad_target", "Name someone else to trade with.")
        for each in (actor, partner):
            require_receiver(each)
            if each.hidden:
                raise Refusal("forbidden", f"{each.name} is hidden. Reveal them first.")
            if trade_of(now.state, each.id):
                raise Refusal("already_so", f"{each.name} must finish or cancel a trade first.")
        trade = Trade(now.new_id("t"), now.seq, {actor.id: Goods(), partner.id: Goods()})
        now.emit(TermsSet(trade), to=GM)
        now.emit(TradeProposed(actor.who, partner.who), to=traders(now.state, trade))

    @classmethod
    @reads(TRADES)
    def open_to(cls, state: State, actor: Character) -> bool:
        return not actor.hidden and not trade_of(state, actor.id)


class TradeMove(Move, kw_only=True):
    """A move within an open trade."""

    timing: ClassVar[Timing] = "peace"

    @classmethod
    @reads(TRADES)
    def open_to(cls, state: State, actor: Character) -> bool:
        return trade_of(state, actor.id) is not None


def _offered(state: State, seat: Seat, given: Mapping[str, Any]) -> Goods:
    actor = actor_for(state, seat, given.get("actor", ""))
    return own_trade(state, actor).offers[actor.id]


def _not_offered(state: State, seat: Seat, given: Mapping[str, Any]) -> Goods:
    return less(actor_for(state, seat, given.get("actor", "")).goods, _offered(state, seat, given))


class Offer(TradeMove, tag="offer"):
    """Add an item or coins to your side of the trade."""

    lines = ("offer [count] <item>",)

    item: Annotated[Name, lots_in(_not_offered)]
    count: Count | None = None

    def act(self, now: Decision, actor: Character) -> None:
        trade = own_trade(now.state, actor)
        old, where = trade.offers[actor.id], f"left for {actor.name} to offer"
        more = pick(now.state, now.seat, less(actor.goods, old), self.item, self.count, where)
        quantities = added(quantities_of(old), quantities_of(more))
        offer = portion(actor.goods, quantities, added(old.coins, more.coins))
        set_offer(now, trade, actor, offer)

    @classmethod
    @reads(TRADES)
    def open_to(cls, state: State, actor: Character) -> bool:
        return super().open_to(state, actor) and has_loose(actor)


class Retract(TradeMove, tag="retract"):
    """Take an item or coins off your side of the trade."""

    lines = ("retract [count] <item>",)

    item: Annotated[Name, lots_in(_offered)]
    count: Count | None = None

    def act(self, now: Decision, actor: Character) -> None:
        trade = own_trade(now.state, actor)
        old = trade.offers[actor.id]
        lot = pick(now.state, now.seat, old, self.item, self.count, f"in {actor.name}'s offer")
        set_offer(now, trade, actor, less(old, lot))


class Accept(TradeMove, tag="accept"):
    """Agree to the trade as it stands. The goods change hands when both have."""

    lines = ("accept [version]", "accept trade")

    version: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    """That of the terms which you saw. If they have changed since, this is refused."""

    def act(self, now: Decision, actor: Character) -> None:
        trade = own_trade(now.state, actor)
        partner = character_in(now.state, trade.partner_of(actor.id))
        gives, gets = trade.offers[actor.id], trade.offers[partner.id]
        if self.version not in (None, trade.version):
            raise Refusal("terms_changed", "The terms have changed. Look at them again.")
        if trade.accepted_by == actor.id:
            raise Refusal("already_so", f"{actor.name} has accepted. It is up to {partner.name}.")
        if gives.is_empty and gets.is_empty:
            raise Refusal("no_offer", "Nothing is on offer yet. Start with: /offer")
        require_room(now.state, actor, less(actor.goods, gives).plus(gets))
        require_room(now.state, partner, less(partner.goods, gets).plus(gives))
        given, gotten = spell_goods(now.state, gives), spell_goods(now.state, gets)
        if not trade.accepted_by:
            now.emit(TermsSet(replace(trade, accepted_by=actor.id)), to=GM)
            now.emit(TermsAccepted(actor.who, given, gotten), to=traders(now.state, trade))
            return
        now.emit(TradeClosed(trade.id), to=GM)
        move_lot(now, actor.id, partner.id, gives)
        move_lot(now, partner.id, actor.id, gets)
        now.emit(Traded(actor.who, given, partner.who, gotten))


class CancelTrade(TradeMove, tag="cancel_trade"):
    """Call off the trade."""

    lines = ("cancel trade", "decline")
    timing = "any"

    def act(self, now: Decision, actor: Character) -> None:
        own_trade(now.state, actor)
        call_off(now, actor.id)
