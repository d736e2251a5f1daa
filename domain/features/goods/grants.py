"""The GM brings goods into the world."""

from typing import Annotated

from tabletale.domain.kernel.audience import Who
from tabletale.domain.kernel.command import GM_ONLY, Command, Count, Name, RunsOn
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.name_boundary import split_gift
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, owners_of
from tabletale.domain.model.goods import make_goods, pack_full, require_room
from tabletale.domain.model.item import Goods, goods_from, spell_item
from tabletale.domain.model.item_kind import WareName, find_ware, is_stacking, new_items, ware_names
from tabletale.domain.model.lookup import CharacterName, addressable, find_living
from tabletale.domain.model.money import by_worth, read_coins, spell_coins
from tabletale.domain.model.packs import content_of

MOST_AT_ONCE = 100


class Received(Event, tag="received"):
    who: Who
    what: str

    def tell(self) -> str:
        return f"{self.who} receives {self.what}."


def spell_goods(state: State, goods: Goods) -> str:
    """In words that anyone may read."""
    counts: dict[str, int] = {}
    for item in goods.items.values():
        counts[item.public_name] = counts.get(item.public_name, 0) + item.quantity
    items = [spell_item(name, count) for name, count in counts.items()]
    coins = {id: goods.coins[id] for id in by_worth(content_of(state)) if id in goods.coins}
    return listed([*items, spell_coins(coins)] if coins else items)


def bestow(now: Decision, character: Character, goods: Goods) -> None:
    """Makes goods in the hands of a character who has room for them."""
    make_goods(now, character.id, goods)
    now.emit(
        Received(character.who, spell_goods(now.state, goods)), to=owners_of(now.state, character)
    )


class Grant(Command, tag="grant"):
    """Give a character an item or a material: `grant rope to Ana`, `grant Ana 3 ropes`."""

    lines = ("grant [count] <item> to <target>", "grant <target> <item>")
    by = GM_ONLY

    item: WareName
    target: Annotated[CharacterName, RunsOn()]
    count: Count = 1

    def decide(self, now: Decision) -> None:
        names = addressable(now.state, now.seat)
        name, count, item = split_gift(self.target, self.item, names, ware_names(now.state))
        count = count or self.count
        ref = find_ware(now.state, item)
        target = find_living(now.state, now.seat, name)
        if count > MOST_AT_ONCE and not is_stacking(now.state, ref):
            raise pack_full(now.state, target)
        goods = goods_from(*new_items(now, ref, count))
        require_room(now.state, target, target.goods.plus(goods))
        bestow(now, target, goods)


class Reward(Command, tag="reward"):
    """Give a character newly minted money, such as `reward 20 gc to Ana`."""

    lines = ("reward <money> to <target>",)
    by = GM_ONLY

    money: Name
    target: CharacterName

    def decide(self, now: Decision) -> None:
        coins = read_coins(content_of(now.state), self.money)
        if not coins:
            raise Refusal("bad_money", "Name an amount above 0.")
        bestow(now, find_living(now.state, now.seat, self.target), Goods(coins=coins))
