"""The demo's scene at the crafting bench."""

from tabletale.client import Client
from tabletale.client.bots.troupe import Troupe, hero_of
from tabletale.client.views import own_characters

_SLOTS = 5
"""The most inventory slots that the scene fills."""


async def bench(troupe: Troupe) -> None:
    """Whoever has most room gathers a herb, studies it, makes a discovery, and brews in haste."""
    gm = troupe.gm
    cook = max(troupe.players, key=_room)
    if _room(cook) < _SLOTS:
        return
    hero = next(iter(own_characters(cook.view)))
    await troupe.do(gm, "site Millpond has redleaf amount=1d2+1 free")
    await troupe.do(cook, "gather at Millpond")
    for material in ("spring-water", "dirt", "stone"):
        await troupe.do(gm, {"type": "grant", "item": material, "target": hero})
    await troupe.do(cook, "research redleaf")
    has_company = sum(_room(player) >= 0 for player in troupe.players) > 1
    if has_company and "redleaf" in cook.view["crafting"]["benches"][hero]["knows"]:
        await troupe.do(cook, "share redleaf")
    await troupe.do(cook, "combine dirt, stone")
    await troupe.do(cook, "name it Miller's Mortar")
    await troupe.do(gm, "working hurried")
    await troupe.do(cook, "combine redleaf, spring water")
    await troupe.do(gm, "working careful")


def _room(player: Client) -> int:
    """Free slots, or -1 for the dead."""
    hero = hero_of(player)
    return -1 if hero.get("dead") else max(0, int(hero["load"]["max"] - hero["load"]["now"]))
