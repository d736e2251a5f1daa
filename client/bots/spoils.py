"""The demo's scenes of loot and money."""

from tabletale.client import Client, View
from tabletale.client.bots.tactics import choices
from tabletale.client.bots.troupe import Troupe, hero_of


async def spoils(troupe: Troupe) -> None:
    gm, survivors = troupe.gm, troupe.survivors
    await troupe.do(gm, "hoard worth 250 named Miller's Strongbox")
    await troupe.do(gm, "add music box to Miller's Strongbox")
    await troupe.do(gm, "say Behind the flour sacks is what the miller was really afraid for.")
    await troupe.do(gm, "reveal pile")
    if not survivors:
        return
    if any(count >= len(survivors) for pile in _piles(gm) for count in pile["coins"].values()):
        await troupe.do(survivors[0], "split")
    turn = 0
    while (items := [id for pile in _piles(gm) for id in pile["items"]]) and (
        takers := [player for player in survivors if _has_room(player)]
    ):
        await troupe.do(takers[turn % len(takers)], {"type": "take", "item": items[0]})
        turn += 1
    if any(pile["coins"] for pile in _piles(gm)):
        await troupe.do(survivors[-1], "take coins")
    for player in survivors:
        for item in await choices(player, "examine", "item"):
            await troupe.do(player, {"type": "examine", "item": item})


async def market(troupe: Troupe) -> None:
    gm, survivors = troupe.gm, troupe.survivors
    if not survivors:
        return
    await troupe.do(gm, "shop The Pedlar hidden")
    await troupe.do(gm, "stock 1 spyglass for 12.5")
    await troupe.do(gm, "open shop The Pedlar")
    for player in survivors:
        for id, item in hero_of(player)["items"].items():
            if item["kind"] in ("gem", "jewel") or item["name"] == "Music box":
                await troupe.do(player, {"type": "sell", "item": id})
    buyer = next((player for player in survivors if _has_room(player)), None)
    if buyer is None:
        return
    await troupe.do(buyer, "buy spyglass")
    keen = next((each for each in survivors if each is not buyer and _has_room(each)), None)
    if keen is None:
        return
    await troupe.do(keen, {"type": "trade", "target": hero_of(buyer)["name"]})
    await troupe.do(keen, "offer 15")
    await troupe.do(buyer, "offer spyglass")
    await troupe.do(keen, "accept")
    await troupe.do(buyer, "accept")


def _has_room(player: Client) -> bool:
    load = hero_of(player)["load"]
    return bool(load["now"] < load["max"])


def _piles(gm: Client) -> list[View]:
    return [pile for pile in gm.view["piles"].values() if not pile.get("hidden")]
