"""The demo's scenes, in order. Each finds what the session offers, so it suits any ruleset."""

from collections.abc import Awaitable, Callable, Sequence

from tabletale.client import Client, View
from tabletale.client.bots.crafting import bench
from tabletale.client.bots.tactics import choices
from tabletale.client.bots.troupe import Troupe
from tabletale.client.views import own_characters

Scene = Callable[[Troupe], Awaitable[None]]

LAST_ROUND = 60
"""The GM calls off a fight that nobody can win."""

OWN_HERO = {"swill": "create Tamsin fight=14 steal=10 cast=3"}
"""By ruleset, the line with which the first player builds a hero. The others pick theirs."""


async def gathering(troupe: Troupe) -> None:
    pickers = list(troupe.players)
    if line := OWN_HERO.get(troupe.gm.view["session"]["ruleset"]):
        await troupe.do(pickers.pop(0), line)
    for player in pickers:
        heroes = await choices(player, "pick", "hero")
        taken = {each["name"] for each in player.view["characters"].values()}
        free = [id for id, name in heroes.items() if name not in taken]
        pick = {"type": "pick", "hero": troupe.whim.choice(free or list(heroes))}
        await troupe.do(player, pick if free else pick | {"name": player.view["you"]["name"]})


async def tavern(troupe: Troupe) -> None:
    first, second, third = troupe.players
    await troupe.do(troupe.gm, "say The miller wants his cellar back, and pays by the ear.")
    await troupe.do(first, "say We'll take it. What is down there?")
    await troupe.do(troupe.gm, "hiddenroll d20 # how much the miller leaves out")
    await troupe.do(troupe.gm, "say Rats, he says. Only rats.")
    await troupe.do(second, f"whisper {third.view['you']['name']} It is never only rats.")
    await troupe.do(third, "roll 2d6 # coppers left after supper")


async def cellar_door(troupe: Troupe) -> None:
    """A door just beyond the best of them, who tries first."""
    gm = troupe.gm
    skill, label = next(iter((await choices(gm, "obstacle", "skill")).items()))
    best_first = sorted(troupe.players, key=lambda player: -_level(player, label))
    door = {"name": "Cellar Door", "skill": skill, "target": _level(best_first[0], label) + 2}
    await troupe.do(gm, {"type": "obstacle", **door, "success": "The hinges give way."})
    for player in best_first:
        if gm.view["obstacles"]:
            await troupe.do(player, "attempt Cellar Door")
            await troupe.play_while(lambda view: view["questions"])
    if gm.view["obstacles"]:
        await troupe.do(gm, "say The miller finds the key in his other apron.")
        await troupe.do(gm, "clear obstacle Cellar Door")


async def ambush(troupe: Troupe) -> None:
    gm = troupe.gm
    monsters = await choices(gm, "spawn", "monster")
    monster = "goblin" if "goblin" in monsters else next(iter(monsters))
    await troupe.do(gm, {"type": "spawn", "monster": monster, "count": 3})
    await troupe.do(gm, {"type": "spawn", "monster": monster, "name": "Lurker", "hidden": True})
    await troupe.do(troupe.players[1], "say Those are not rats.")
    await troupe.do(gm, "fight")
    await troupe.play_while(lambda view: "combat" in view and view["combat"]["round"] <= LAST_ROUND)
    if "combat" in gm.view:
        await troupe.do(gm, "end fight")


async def camp(troupe: Troupe) -> None:
    survivors = [player for player in troupe.players if not _hero(player).get("dead")]
    if not survivors:
        await troupe.do(troupe.gm, "say The miller puts the notice up again.")
        return
    await troupe.do(survivors[0], "say Tell the miller that the price has gone up.")
    await troupe.do(troupe.gm, "rest")


SCENES: Sequence[tuple[str, Scene]] = (
    ("The party gathers", gathering),
    ("At the tavern", tavern),
    ("The cellar door", cellar_door),
    ("The ambush", ambush),
    ("Camp", camp),
    ("At the bench", bench),
)


def _hero(player: Client) -> View:
    return next(iter(own_characters(player.view).values()))


def _level(player: Client, label: str) -> int:
    values = (part.get(label) for part in _hero(player)["sheet"].values())
    return next((value for value in values if isinstance(value, int)), 0)
