"""The owner's answers to those who ask for a seat. The session's `Door` holds the asks."""

from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.kernel.command import GM_ONLY, Name
from tabletale.server.requests.base import QueryContext, ServerCommand, ServerQuery

Codes = Annotated[
    tuple[Name, ...],
    Meta(max_length=100, description="Each player is shown one while they wait."),
]


class LetIn(ServerCommand, tag="let_in"):
    """Give returning players the seats that they ask for, by their codes. Only the owner can.

    It needs `confirm` if two ask for the seat, or it is online, or it is a co-GM's.
    """

    lines = ("let in [codes]",)
    by = GM_ONLY

    codes: Codes = ()
    confirm: bool = False


class TurnAway(ServerQuery, tag="turn_away"):
    """Say no to people who ask for a seat, by their codes. Only the owner can. It is not logged."""

    lines = ("turn away [codes]",)
    by = GM_ONLY
    heavy = False

    codes: Codes = ()

    def answer(self, context: QueryContext) -> dict[str, Any]:
        assert context.turn_away
        return {"text": context.turn_away(context.seat, self.codes)}
