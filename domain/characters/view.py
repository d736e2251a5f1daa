"""What a seat sees of each character.

Everyone sees a hero's sheet and worn gear; its pack and purse are for its player and the GM. Of
anyone else, players see the name, the conditions and a word for its health.
"""

from tabletale.domain.characters.character import Character, Pool, commands, player_of
from tabletale.domain.characters.finding import visible_to
from tabletale.domain.goods.inventory import item_view
from tabletale.domain.goods.item import Goods
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.ruleset import rules_of


@section("characters")
def _view(state: State, seat: Seat) -> View:
    return {each.id: character_view(state, seat, each) for each in visible_to(state, seat)}


def character_view(state: State, seat: Seat, character: Character) -> View:
    return _character(state, character, commands(state, seat, character), seat.is_gm)


@remembered
def _character(state: State, character: Character, own: bool, is_gm: bool) -> View:
    view = dict(_outside(state, character))
    if own or character.is_open:
        view |= _numbers(state, character)
        view["items"] = _items(state, character.goods, character.id, own, is_gm)
    if own:
        view["coins"] = dict(character.goods.coins)
        capacity = rules_of(state).capacity(state, character)
        view["load"] = {"now": character.goods.load, "max": capacity}
    return view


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
