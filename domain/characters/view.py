"""What a seat sees of each character.

Everyone sees a hero's sheet and worn gear; its pack and purse are for its player and the GM. Of
anyone else, players see the name, the conditions and a word for its health.
"""

from tabletale.domain.characters.character import Character, Pool, commands, player_of
from tabletale.domain.characters.finding import visible_to
from tabletale.domain.goods.inventory import item_view
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.ruleset import rules_of
from tabletale.domain.table.packs import content_of


@section("characters")
def _view(state: State, seat: Seat) -> View:
    return {each.id: character_view(state, seat, each) for each in visible_to(state, seat)}


def character_view(state: State, seat: Seat, character: Character) -> View:
    rules = rules_of(state)
    own = commands(state, seat, character)
    view = present(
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
    if own or character.is_open:
        content = content_of(state)
        pools = {name: _pool(pool) for name, pool in character.pools.items()}
        view["health"] |= pools.pop("health")
        view["pools"] = pools
        view["sheet"] = rules.sheet(state, character)
        view |= present(locations=rules.locations(state, character) or None)
        view["items"] = {
            id: item_view(content, item, seat.is_gm or item.is_known_to(character.id))
            for id, item in character.goods.items.items()
            if own or item.worn
        }
    if own:
        view["coins"] = dict(character.goods.coins)
        view["load"] = {"now": character.goods.load, "max": rules.capacity(state, character)}
    return view


def _pool(pool: Pool) -> View:
    return {"now": pool.now, "max": pool.max}
