"""Accessors for a view, shared by the terminal and bots. They hold no rules."""

from tabletale.client.client import View

__all__ = [
    "characters",
    "foes",
    "is_my_turn",
    "moves",
    "my_questions",
    "own_characters",
    "whose_turn",
]


def with_coins_in_order(view: View) -> View:
    """The same view with every purse and pile from its largest coin down. A patch adds a new
    kind of coin last."""
    ranks = {id: rank for rank, id in enumerate(view.get("session", {}).get("money", ()))}

    def ordered(part: View) -> View:
        inner = {key: ordered(each) for key, each in part.items() if isinstance(each, dict)}
        if coins := inner.get("coins"):
            inner["coins"] = {
                id: coins[id] for id in sorted(coins, key=lambda id: ranks.get(id, 0))
            }
        return {**part, **inner}

    return ordered(view)


def characters(view: View) -> dict[str, View]:
    return dict(view.get("characters", {}))


def own_characters(view: View) -> dict[str, View]:
    """Those that this seat plays itself, the living first. For a GM, that leaves out monsters."""
    own = [
        (id, each)
        for id, each in characters(view).items()
        if each.get("seat") == view["you"]["seat"] and each["kind"] != "monster"
    ]
    return dict(sorted(own, key=lambda pair: (bool(pair[1].get("dead")), pair[1]["name"])))


def whose_turn(view: View) -> str | None:
    """The id of the character who is up, if there is a fight and this seat may know."""
    up: str | None = view.get("combat", {}).get("turn", {}).get("character")
    return up


def is_my_turn(view: View) -> bool:
    """Whether the table is waiting for this seat. The GM plays whoever has no player."""
    up = whose_turn(view)
    if up is None:
        return False
    player = view["characters"][up].get("seat")
    you = view["you"]
    return bool(player == you["seat"] or (you["role"] == "gm" and player not in view["seats"]))


def moves(view: View, character: str) -> list[str]:
    """The types of the commands that this seat could give that character now."""
    return list(view.get("can", {}).get(character, ()))


def my_questions(view: View) -> dict[str, View]:
    """The questions put to this seat or its characters. A GM may answer the others too."""
    me = view["you"]["seat"]

    def is_mine(question: View) -> bool:
        player = characters(view).get(question["of"], {}).get("seat", question["of"])
        return bool(question["yours"]) and (player == me or player not in view["seats"])

    return {id: each for id, each in view.get("questions", {}).items() if is_mine(each)}


def foes(view: View, character: str) -> dict[str, View]:
    """The living combatants on other sides, in turn order."""
    everyone = characters(view)
    order = view.get("combat", {}).get("order", ())
    side = everyone[character]["side"]
    fighters = {id: everyone[id] for id in order}
    return {id: c for id, c in fighters.items() if c["side"] != side and not c.get("dead")}
