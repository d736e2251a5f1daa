"""What a seat sees of each character.

Everyone sees a hero's sheet and worn gear; its pack and purse are for its player and the GM. Of
anyone else, players see the name, the conditions and a word for its health.
"""

from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.model.character import (
    CHARACTERS,
    Character,
    Pool,
    commanded_by,
    commands,
    player_of,
)
from tabletale.domain.model.finding import visible_to
from tabletale.domain.model.item import Goods, Item
from tabletale.domain.model.money import spell_value
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import rules_of


@section("characters")
def _view(state: State, seat: Seat) -> View:
    if seat.is_gm:
        return {id: _own(state, each, True) for id, each in CHARACTERS.of(state).items()}
    return _in_sight(state) | {c.id: _own(state, c, False) for c in commanded_by(state, seat)}


def character_view(state: State, seat: Seat, character: Character) -> View:
    own = commands(state, seat, character)
    return _own(state, character, seat.is_gm) if own else _other(state, character)


@remembered
def _in_sight(state: State) -> View:
    return {each.id: _other(state, each) for each in visible_to(state, SPECTATOR)}


@remembered
def _other(state: State, character: Character) -> View:
    view = _outside(state, character)
    if character.is_open:
        items = _items(state, character.goods, character.id, False, False)
        return view | _numbers(state, character) | {"items": items}
    return view


@remembered
def _own(state: State, character: Character, is_gm: bool) -> View:
    goods = character.goods
    if is_gm and all(item.is_known_to(character.id) for item in goods.items.values()):
        return _own(state, character, False)
    return {
        **_outside(state, character),
        **_numbers(state, character),
        "items": _items(state, goods, character.id, True, is_gm),
        "coins": dict(goods.coins),
        "load": {"now": goods.load, "max": rules_of(state).capacity(state, character)},
    }


@remembered
def _outside(state: State, character: Character) -> View:
    rules = rules_of(state)
    return present(
        name=character.name,
        kind=character.kind,
        side=character.side,
        description=character.description,
        seat=player_of(state, character),
        hidden=character.hidden,
        dead=character.dead,
        health={"word": "dead" if character.dead else rules.health_word(state, character)},
        conditions={
            id: present(name=c.name, description=c.description, turns=c.turns or None, boon=c.boon)
            for id, c in character.conditions.items()
        },
    )


@remembered
def _numbers(state: State, character: Character) -> View:
    rules = rules_of(state)
    pools = {name: _pool(pool) for name, pool in character.pools.items()}
    return present(
        health=_outside(state, character)["health"] | pools.pop("health"),
        pools=pools,
        sheet=rules.sheet(state, character),
        locations=rules.locations(state, character) or None,
    )


@remembered
def _items(state: State, goods: Goods, holder: str, own: bool, is_gm: bool) -> View:
    return {
        id: item_view(state, item, is_gm or item.is_known_to(holder))
        for id, item in goods.items.items()
        if own or item.worn
    }


def _pool(pool: Pool) -> View:
    return {"now": pool.now, "max": pool.max}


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
