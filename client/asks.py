"""Asking for a seat, as its two sides see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Waiting:
    """Where an ask for the seat `name` stands. The first GM is shown the same `code`."""

    code: str
    name: str
    gm_online: bool


@dataclass(frozen=True)
class Ask:
    """Someone who waits for the seat `name`, as the first GM is shown them."""

    code: str
    seat: str
    name: str
    doubts: tuple[str, ...] = ()
    """Why letting them in needs `confirm`: `rival`, `online` or `gm`."""
    away: bool = False
    """Whether they have no connection just now. They can be let in all the same."""


def asks_in(frame: Mapping[str, Any]) -> tuple[Ask, ...]:
    return tuple(
        Ask(row["code"], row["seat"], row["name"], tuple(row.get("doubts", ())), "away" in row)
        for row in frame.get("asks", ())
    )
