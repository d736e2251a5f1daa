"""What a plain bot tries, best first. The server is the judge: a refused idea is passed over."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tabletale.client import View
from tabletale.client.views import foes, is_my_turn, moves, my_questions, whose_turn

Command = dict[str, Any]
Tactic = Callable[[View], Iterator[Command]]
"""Yields commands that are worth trying in this view, and nothing if it has no opinion."""


def answer(view: View) -> Iterator[Command]:
    """Agree while in good health, since the price is often paid in it."""
    for id, question in my_questions(view).items():
        asked = view["characters"].get(question["of"])
        answers = question["answers"]
        for word in answers if not asked or _share(asked) > 1 / 2 else reversed(answers):
            yield {"type": "answer", "question": id, "answer": word}


def drink(view: View) -> Iterator[Command]:
    """Use something that heals when badly hurt."""
    if (up := _able(view, "use")) and _share(view["characters"][up]) < 1 / 3:
        for id, item in sorted(view["characters"][up]["items"].items()):
            if "heal" in item.get("use", {}):
                yield _move(view, "use", item=id)


def attack(view: View) -> Iterator[Command]:
    if up := _able(view, "attack"):
        for id in _targets(view, up):
            yield _move(view, "attack", target=id)


def end_turn(view: View) -> Iterator[Command]:
    if _able(view, "end_turn"):
        yield _move(view, "end_turn")


TACTICS: Sequence[Tactic] = (answer, drink, attack, end_turn)


def _able(view: View, move: str) -> str | None:
    """The character who is up, if this seat plays it and is offered that move."""
    up = whose_turn(view)
    return up if up and is_my_turn(view) and move in moves(view, up) else None


def _move(view: View, type: str, **fields: Any) -> Command:
    turn = view["combat"]["turn"]
    return {"type": type, "actor": turn["character"], "turn": turn["id"], **fields}


def _targets(view: View, up: str) -> list[str]:
    """Heroes gang up on the first foe in the order. Monsters go for whoever is healthiest."""
    others = foes(view, up)
    if view["characters"][up]["kind"] == "monster":
        return sorted(others, key=lambda id: -_share(others[id]))
    return list(others)


def _share(character: View) -> float:
    health = character["health"]
    return float(health["now"] / health["max"]) if "now" in health else 1
