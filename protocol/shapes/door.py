"""Asking for a seat: what the invite's holder is offered, and what the owner is shown."""

from typing import Literal, NotRequired, TypedDict

Doubt = Literal["rival", "online", "gm"]

DOUBTS: dict[Doubt, str] = {
    "rival": "someone else asks for the same seat",
    "online": "that seat is in use right now",
    "gm": "that is a co-GM's seat",
}


class Reach(TypedDict):
    """The players' address, where it is not the owner's. If `down`, its tunnel has closed."""

    url: str
    down: bool


class SeatOffer(TypedDict):
    """A seat that can be asked for."""

    id: str
    name: str


class SeatAsk(TypedDict):
    """Someone who waits for the seat `seat`. If `away`, they have no socket just now."""

    code: str
    seat: str
    name: str
    doubts: NotRequired[list[Doubt]]
    away: NotRequired[bool]
